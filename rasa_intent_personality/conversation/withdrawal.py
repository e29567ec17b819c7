"""English words that plainly ask not to be profiled, or to be forgotten. They work whatever intent a model guesses."""

import re
from functools import lru_cache

from ..reading.stance import plain_words

_READ = 20_000  # characters at each end of a message


def _near(first: str, second: str, gap: int = 5) -> str:
    """`second` follows `first` in one clause, with at most `gap` words between them."""
    return rf"\b(?:{first})(?: \w+){{0,{gap}}}? (?:{second})\b"


# "my profile" alone may be an account's, so it is never taken for a withdrawal.
_PROFILING = "|".join(
    [
        r"profil+(?:ing|ed)|profile (?:me|us)|(?:a|any) profile (?:of|on|about) me",
        r"personali[sz]ation|personali[sz](?:e|ed|ing)(?: your| the| my)? (?:repl|answer|response|message|chat)\w*",
        r"personality (?:\w+ing|profiles?|analysis|stuff|thing)|my personality|(?:kind|sort|type) of person i am",
        r"(?:(?:psycho)?analy[sz]|track|monitor|judg|study|assess|scor)(?:e|ing)? "
        r"(?:me|my (?:writing|style|messages|words)|how i)",
        r"be(?:ing)? (?:analy[sz]|track|monitor|studi|assess)ed|read(?:ing)? (?:\w+ )?into (?:me|my|what i|how i)",
        r"adapt(?:ing)?(?: \w+){0,2} to (?:me|my|how i|the way i)",
        r"(?:adapt|tailor)(?:ing)? your (?:repl|answer|response)\w*",
        r"(?:process|us|collect|stor)(?:e|ing)?(?: of)? my (?:personal )?(?:data|information)(?! plan| roaming)",
        r"(?:data|information|learn(?:ing)?) about me",
    ]
)
_STOP = (
    r"stop|quit|cease|end|dont|do not|didnt|never|no|not|cannot|cant|wont|mustnt|shouldnt|off|disable|deactivate|cancel"
    r"|opt(?:ing)? out|out of|object|refuse|decline|reject|against|enough|unsubscribe|changed my mind"
)
_MUST_STOP = r"off|(?:must|should|has to|needs to|to) (?:stop|end)|no thanks|no thank you|not (?:ok|okay|allowed)"
_TAKE_BACK = (
    r"withdr[ae]w(?:s|ing)?|revok(?:e|ing)|retract(?:ing)?|rescind(?:ing)?|tak(?:e|ing) back|remove|cancel|undo"
)
_I_DO_NOT = r"(?:^|(?<=\. )|(?:i|we|you)(?: \w+)? )(?:dont|do not|no longer|never|didnt|did not|refuse to)"
_WITHDRAWS = re.compile(
    "|".join(
        [
            _near(_STOP, _PROFILING),
            _near(_PROFILING, _MUST_STOP, 2),
            _near(_TAKE_BACK, "consent|my permission", 2),
            _near(_I_DO_NOT, "consent|have my permission|give (?:you )?(?:my )?permission", 3),
            r"(?:^|\. )(?:please |i |i (?:want|wish) to |id like to )?opt (?:me )?out(?: please| now)?(?:\.|$)",
            _near("take my (?:consent|permission)", "back", 0),
            _near("consent|permission", "withdrawn|revoked", 2),
        ]
    )
)
_ERASE = r"forget|erase|delete|wipe|remove|clear|purge|destroy"
_WHAT_IS_KNOWN = (
    r"about me|my (?:personality|traits|(?:personal )?data(?! plan| pack| sim))|(?:impression|profile|think) of me"
)
_FORGETS = re.compile(
    "|".join(
        [
            _near(_ERASE, _WHAT_IS_KNOWN),
            r"(?:^|\. |\b(?:please|pls|just|now|you|and|then|ok|you to) )forget me\b(?! not)|\bbe forgotten\b",
        ]
    )
)
_NOT_MEANT = re.compile(
    r"\b(?:dont|do not|never(?! mind)|not|didnt)(?: want(?: you)? to| going to)? "
    rf"(?:mind|object|stop|turn(?: \w+){{0,2}} off|{_ERASE}|{_TAKE_BACK})\b(?: \w+)*"
    r"|\bno (?:problem|objection|issue)s?\b"
)


_ASKS_ABOUT = re.compile(r"(?:what (?:happens |would happen )?if|did you|can i(?= .* later)|.*\bif i ever)\b")


def asks_to_stop(text: str) -> bool:
    """The user withdraws consent, or refuses to be profiled."""
    return _WITHDRAWS.search(_clauses(text)) is not None


def asks_to_forget(text: str) -> bool:
    """The user wants what is known of them erased."""
    return _FORGETS.search(_clauses(text)) is not None


def asks_to_go_on(text: str) -> bool:
    """The user names stopping or forgetting only to deny it, as in "don't delete my profile"."""
    return _NOT_MEANT.search(_spelt_out(text)) is not None and not (asks_to_stop(text) or asks_to_forget(text))


@lru_cache(maxsize=8)
def _spelt_out(text: str) -> str:
    """Words between single spaces, with a full stop between clauses, less the clauses that only ask what would be."""
    read = text if len(text) <= 2 * _READ else f"{text[:_READ]}.{text[-_READ:]}"
    parts = re.split(r"[.,!?;\n]| but ", plain_words(read.replace("\n", ".")))
    clauses = (" ".join(re.findall(r"\w+", part)) for part in parts)
    return ". ".join(clause for clause in clauses if clause and not _ASKS_ABOUT.match(clause))


def _clauses(text: str) -> str:
    """The same, less any such as "don't stop profiling me"."""
    return _NOT_MEANT.sub("", _spelt_out(text))
