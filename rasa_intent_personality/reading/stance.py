"""Whether an English reply says yes, says no or holds back, from its words alone.

These rules guard acts that cannot be taken back, such as a booking or consent. They are not a classifier: they speak
only where the words are clear, and give the same answer whatever a model was trained on.
"""

import re
from enum import Enum
from functools import lru_cache

from .tidying import tidy

_READ = 400  # characters. An answer stands at the start, and a longer text is never a plain one


class Stance(Enum):
    PLAIN_YES = "a yes, and nothing else"
    YES = "a yes, with more after it"
    UNCLEAR = "neither"
    HOLDS_BACK = "a hesitation, or a yes with a condition"
    NO = "a no, with more after it"
    PLAIN_NO = "a no, and nothing else"

    @property
    def agrees(self) -> bool:
        return self in (Stance.PLAIN_YES, Stance.YES)

    @property
    def declines(self) -> bool:
        return self in (Stance.HOLDS_BACK, Stance.NO, Stance.PLAIN_NO)


def _any_of(alternatives: str) -> str:
    """A pattern for any of the comma-separated phrases, as whole words."""
    phrases = sorted((phrase.strip() for phrase in alternatives.split(",")), key=len, reverse=True)
    return rf"(?<!\w)(?:{'|'.join(phrases)})(?!\w)"


# All patterns read lower-case words without apostrophes.
_FIRM_YES = _any_of(
    """ye+s+, yea+h?, ye+p+, yu+p+, ya+h?, y, aye, absolutely, definitely, certainly, of course, correct, exactly,
    indeed, affirmative, (?:i )?confirm(?:ed)?, (?:i )?agreed?, i accept, i consent"""
)
_MILD_YES = _any_of(
    """o+k+(?:ay+|ey|ie)?, kk?, sure(?: thing)?, for sure, fine, al+ ?right, right, good, great, perfect, excellent,
    cool, awesome, lovely, wonderful, fantastic, brilliant, deal, go (?:ahead|for it|on), (?:lets )?do (?:it|that|so),
    please do, proceed, works(?: for me)?, will work, by all means, gladly, you (?:may|can|bet|got it),
    id (?:like|love) that"""
)
# Negative words that agree. They are replaced before anything else is read.
_YES_IN_DISGUISE = re.compile(
    _any_of(
        """no (?:problem|prob|worries|doubt|objections?|changes?), not a problem, why not(?= *[.!?]*$),
        (?:i )?dont mind, (?:i )?cant wait, i dont see why not, couldnt agree more"""
    )
)
_FILLER = _any_of(
    """please, pls, plz, thanks, thank you, thx, oh, well, then, that(?:s| is| would be| sounds)?, its, it is, sounds,
    looks, very, (?:with|by|to|for) me, im (?=fine|ok|good), and"""
)
_NO = _any_of(
    """no+(?: way)?, no+pe, na+h+, naw, nay, n, never(?: mind)?, nvm, negative, wrong, incorrect,
    (?:absolutely|certainly|definitely|of course|(?:id|i would) (?:rather|prefer)|rather|better) not,
    not (?:at all|really|interested), (?:i )?(?:dont|do not)(?: (?:agree|consent|want (?:that|it|to)|do (?:it|that)))?,
    i (?:refuse|decline|disagree)"""
)
_NEGATION = re.compile(
    _any_of("no+, no+pe, na+h+, not, never, neither, nor, cannot, (?:do|does|did|is|are|was|wo|ca|would|should)nt")
)
_HESITATION = re.compile(
    _any_of(
        """wait, hold (?:on|off|up|it), hang on, (?:one|just a|give me a) (?:sec|second|moment|minute), maybe, perhaps,
        possibly, later, another time, some other time, not (?:yet|now|sure|today), unsure, idk, dunno, hm+, depends,
        let me (?:think|check|see|ask|look), think (?:about it|it over), second thoughts?, changed my mind, ill pass"""
    )
)
_CONDITION = re.compile(
    _any_of(
        """but, if, unless, except, however, instead, rather, provided, as long as, on (?:one )?condition, only when,
        (?:after|once|until) (?:i|we|you|ive),
        make (?:it|that), (?:change|move|switch) (?:it|that|the)"""
    )
)
# "ok, keep it" agrees to "Keep the card?" and declines "Cancel the card?".
_REVERSAL = re.compile(_any_of("keep, leave (?:it|that|them), cancel, stop, forget, skip, drop it, scrap, undo, abort"))
_EMOJI = {"yes": "👍👌✅✔🆗💯", "no": "👎❌🚫🙅⛔", "maybe": "🤔🤷"}
_AS_WORDS = str.maketrans({sign: f" {word} " for word, signs in _EMOJI.items() for sign in signs} | {"'": ""})
_ASSENT = re.compile(f"{_FIRM_YES}|{_MILD_YES}")


def plain_words(text: str) -> str:
    """Lower case, without apostrophes, and with the emoji for yes and no as words."""
    return tidy(text).text.lower().translate(_AS_WORDS)


@lru_cache(maxsize=256)
def stance_of(reply: str, question: str = "") -> Stance:
    """How `reply` answers `question`, which may be left out where it is not known."""
    text = _YES_IN_DISGUISE.sub("ok", plain_words(reply[:_READ]))
    words = " ".join(re.findall(r"\w+", text))
    is_plain = len(reply) <= _READ and "?" not in text and not re.search(r"[^\w\s.,!;:()\-🙂😊😀🙏🏻-🏿]", text)
    if is_plain and _is_only(_NO, words):
        return Stance.PLAIN_NO
    if is_plain and _is_only(_ASSENT.pattern, words) and not re.search(r"(?:yeah|sure) right|:-?\(", text):
        return Stance.PLAIN_YES
    if _HESITATION.search(words):
        return Stance.HOLDS_BACK
    is_firm = re.match(f"(?:{_FILLER} )*{_FIRM_YES}(?! not)", words) is not None
    if _NEGATION.search(words) or re.match(_NO, words):
        return Stance.UNCLEAR if is_firm and not _CONDITION.search(words) else Stance.NO
    if _CONDITION.search(words):
        return Stance.HOLDS_BACK
    if (verb := _REVERSAL.search(words)) and verb[0].split()[0] not in question.lower():
        return Stance.NO if question else Stance.UNCLEAR
    return Stance.YES if _ASSENT.search(words) or _echoes(words, question) else Stance.UNCLEAR


def _is_only(pattern: str, words: str) -> bool:
    """The words hold the pattern, and besides it only politeness."""
    rest, found = re.subn(pattern, "", words)
    return found > 0 and not re.sub(_FILLER, "", rest).strip()


def _echoes(words: str, question: str) -> bool:
    """As "send it" does after "Shall I send the invoice?"."""
    order = re.fullmatch(r"(?:please |just )?(\w+) (?:it|that|them)(?: now| please| then)*", words)
    return order is not None and order[1] in re.findall(r"\w+", question.lower())
