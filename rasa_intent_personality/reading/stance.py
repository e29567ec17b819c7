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
    ECHO = "a yes in the question's own words"
    YES = "a yes, with more after it"
    UNCLEAR = "neither"
    DOUBTFUL = "a word of assent that the rest may limit or undo, or a question"
    HOLDS_BACK = "a hesitation, or a yes with a condition"
    NO = "a no, with more after it"
    PLAIN_NO = "a no, and nothing else"

    @property
    def agrees(self) -> bool:
        return self in (Stance.PLAIN_YES, Stance.ECHO, Stance.YES)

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
    looks, very, (?:with|by|to|for) me, and"""
)
_HARMLESS = _any_of(
    """a, all, am, an, are, be, can, could, do, does, everything, for, go, have, i, id, im, is, it, just, let, lets,
    like, love, me, much, my, nice, now, really, seems, should, so, sound, suits, the, them, this, to, too, totally, us,
    want, was, we, what, will, with, would, you, youre"""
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
        let me (?:think|check|see|ask|look), think (?:about it|it over), second thoughts?, changed my mind, ill pass,
        u+h*m+, e+r+m*, in a (?:bit|while), (?:confirm|check) with, (?:actually|wait) no,
        ^im (?:good|ok|okay|fine|alright)(?= thanks$| thank you$|$)"""
    )
)
_CONDITION = re.compile(
    _any_of(
        """but, if, unless, except, however, instead, rather, provided, as long as, on (?:one )?condition, only when,
        assuming, (?:after|once|until|when|before) (?:i|we|ive|my|our|the|it|its|you|he|she|they),
        make (?:it|that), (?:change|move|switch) (?:it|that|the)"""
    )
)
# "ok, keep it" agrees to "Keep the card?" and declines "Cancel the card?".
_REVERSAL = re.compile(
    _any_of("keep, leave (?:it|that|them), cancel, stop, forget, skip, drop it, scrap, scratch, undo, abort, anyway")
)
# After a yes, these put it off, narrow it or weaken it, unless the question had them too.
_LIMIT = re.compile(
    _any_of(
        r"""tomorrow, tonight, next, in (?:an?|\d+), first, other, another, just the, only, some of, myself, probably,
        think, guess, suppose"""
    )
)
_EMOJI = {"yes": "👍👌✅✔🆗💯", "no": "👎❌🚫🙅⛔🛑✋", "maybe": "🤔🤷"}
_AS_WORDS = str.maketrans({sign: f" {word} " for word, signs in _EMOJI.items() for sign in signs} | {"'": ""})
_SARCASM = re.compile(r"\b(?:yeah|sure),? right\b|:-?\(|🙄")
_ASSENT = re.compile(f"{_FIRM_YES}|{_MILD_YES}")


def plain_words(text: str) -> str:
    """Lower case, without apostrophes, and with the emoji for yes and no as words."""
    return tidy(text).text.lower().translate(_AS_WORDS)


@lru_cache(maxsize=256)
def stance_of(reply: str, question: str = "") -> Stance:
    """How `reply` answers `question`, the bot's latest words. Leave those out where they are not known."""
    text = _YES_IN_DISGUISE.sub("ok", plain_words(reply[:_READ]))
    words, asked = " ".join(re.findall(r"\w+", text)), set(re.findall(r"\w+", question.lower()))
    is_plain = len(reply) <= _READ and not re.search(r"[^\w\s.,!;:()\-🙂😊😀🙏🏻-🏿]", text)
    if is_plain and _is_only(_NO, words):
        return Stance.PLAIN_NO
    if _HESITATION.search(words) or _SARCASM.search(text):
        return Stance.HOLDS_BACK
    if is_plain and _is_only(_ASSENT.pattern, words):
        return Stance.PLAIN_YES
    is_firm = re.match(f"(?:{_FILLER} )*{_FIRM_YES}(?! not)", words) is not None
    is_negated = _NEGATION.search(words) is not None
    # In "yes, I don't need it any more", the negation explains the yes.
    if begins_with_no(reply) or (is_negated and (not is_firm or _is_only(f"{_NO}|{_ASSENT.pattern}", words))):
        return Stance.NO
    # A question that follows a yes, as in "Yes. When will it come?", sets no condition.
    if _CONDITION.search(re.sub(r"(?<=[.!,])\s*(?:when|how|what|where)\b[^.!]*\?", "", text)):
        return Stance.HOLDS_BACK
    if question and (verb := _REVERSAL.search(words)) and verb[0].split()[0] not in asked:
        return Stance.NO
    if "?" in text and not is_firm:
        return Stance.DOUBTFUL
    if "?" not in question:
        return Stance.YES if _ASSENT.search(words) and not is_negated else Stance.UNCLEAR
    return _stance_of_answer(text, words, asked, is_firm, is_negated)


def begins_with_no(reply: str) -> bool:
    """Whether the first word refuses, whatever follows."""
    words = " ".join(re.findall(r"\w+", _YES_IN_DISGUISE.sub("ok", plain_words(reply[:_READ]))))
    return (
        re.match(r"(?:no+|no+pe|na+h+|naw|nay|(?:id|i would) (?:rather|prefer) (?:you didnt|not))\b", words) is not None
    )


def _stance_of_answer(text: str, words: str, asked: set[str], is_firm: bool, is_negated: bool) -> Stance:
    """After a question, a word of assent is a yes only if the other words are accounted for."""
    new_words = set(re.sub(f"{_ASSENT.pattern}|{_FILLER}|{_HARMLESS}", " ", words).split()) - asked
    is_asking = "?" in text and not new_words
    if is_asking or any(not asked.issuperset(limit.split()) for limit in _LIMIT.findall(words)):
        return Stance.DOUBTFUL
    if not _ASSENT.search(words):
        return Stance.ECHO if _echoes(words, asked) else Stance.UNCLEAR
    if is_negated:
        return Stance.UNCLEAR
    if _echoes(" ".join(_ASSENT.sub("", words).split()), asked):
        return Stance.ECHO
    return Stance.YES if is_firm or not new_words else Stance.DOUBTFUL


def _is_only(pattern: str, words: str) -> bool:
    """The words hold the pattern, and besides it only politeness."""
    rest, found = re.subn(pattern, "", words)
    return found > 0 and not re.sub(_FILLER, "", rest).strip()


def _echoes(words: str, asked: set[str]) -> bool:
    """As "send it" does after "Shall I send the invoice?"."""
    order = re.fullmatch(r"(?:please |just )?(\w+) (?:it|that|them)(?: now| please| then)*", words)
    return order is not None and order[1] in asked
