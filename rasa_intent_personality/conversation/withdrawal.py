"""English words that plainly ask not to be profiled, or to be forgotten. They work whatever intent a model guesses."""

import re
from functools import lru_cache

from ..reading.stance import plain_words

_READ = 20_000  # characters at each end of a message


def _near(first: str, second: str, gap: int = 5) -> str:
    """`second` follows `first` in one clause, with at most `gap` words between them."""
    return rf"\b(?:{first})(?: \w+){{0,{gap}}}? (?:{second})\b"


# "my profile" alone may be an account's, so it is never taken for a withdrawal.
_PROFILING = (
    r"profil+(?:ing|ed)|profile (?:me|us)|(?:a|any) profile (?:of|on|about) me|personali[sz]ation"
    r"|personali[sz](?:e|ed|ing)(?: your| the| my)? (?:repl|answer|response|message|chat|anything)\w*"
    r"|personality (?:\w+ing|profiles?|analysis|stuff|thing)|my personality"
    r"|(?:analy[sz]|track|monitor|judg|study|assess|scor)(?:e|ing)? (?:me|my (?:writing|style|messages|words)|how i)"
    r"|be(?:ing)? (?:analy[sz]|track|monitor|studi|assess)ed|adapt(?:ing)?(?: \w+){0,2} to (?:me|my|how i|the way i)"
)
_STOP = (
    r"stop|quit|cease|end|dont|do not|never|no|not|cannot|cant|wont|mustnt|shouldnt|off|disable|deactivate|cancel"
    r"|opt(?:ing)? out|out of|object|refuse|decline|reject|against|enough|unsubscribe"
)
_MUST_STOP = r"off|(?:must|should|has to|needs to|to) (?:stop|end)|no thanks|no thank you|not (?:ok|okay|allowed)"
_TAKE_BACK = r"withdr[ae]w(?:s|ing)?|revok(?:e|ing)|retract(?:ing)?|rescind(?:ing)?|tak(?:e|ing) back|remove|cancel"
_DO_NOT = r"dont|do not|no longer|never|didnt|did not|refuse to"
_WITHDRAWS = re.compile(
    "|".join(
        [
            _near(_STOP, _PROFILING),
            _near(_PROFILING, _MUST_STOP, 2),
            _near(_TAKE_BACK, "consent|my permission", 2),
            _near(_DO_NOT, "consent|have my permission|give (?:you )?(?:my )?permission", 3),
            _near("take my (?:consent|permission)", "back", 0),
            _near("consent|permission", "withdrawn|revoked", 2),
        ]
    )
)
_ERASE = r"forget|erase|delete|wipe|remove|clear|purge|destroy"
_FORGETS = re.compile(
    "|".join(
        [
            _near(_ERASE, r"about me|my (?:personality|traits|(?:personal )?data)|(?:impression|profile|think) of me"),
            r"\bforget me\b|\bbe forgotten\b",
        ]
    )
)
_NOT_MEANT = re.compile(
    r"\b(?:dont|do not|never(?! mind)|not|didnt)(?: want(?: you)? to| going to)? "
    rf"(?:mind|object|stop|turn off|{_ERASE}|{_TAKE_BACK})\b(?: \w+)*"
    r"|\bno (?:problem|objection|issue)s?\b"
)


def asks_to_stop(text: str) -> bool:
    """The user withdraws consent, or refuses to be profiled."""
    return _WITHDRAWS.search(_clauses(text)) is not None


def asks_to_forget(text: str) -> bool:
    """The user wants what is known of them erased."""
    return _FORGETS.search(_clauses(text)) is not None


@lru_cache(maxsize=8)
def _clauses(text: str) -> str:
    """Words between single spaces, with a full stop between clauses, less any such as "don't stop profiling me"."""
    read = text if len(text) <= 2 * _READ else f"{text[:_READ]}.{text[-_READ:]}"
    clauses = re.split(r"[.,!?;\n]| but ", plain_words(read.replace("\n", ".")))
    return _NOT_MEANT.sub("", ". ".join(" ".join(re.findall(r"\w+", clause)) for clause in clauses))
