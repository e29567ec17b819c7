"""Clean text as people would have typed it, so that a model trained on it does not mind."""

import random
from collections.abc import Callable, Iterable
from dataclasses import replace

from ...dialogue import Dialogue
from ...reading.text import bare

_SPELLINGS = {
    "you": ["u", "ya"], "your": ["ur"], "you're": ["ur", "your"], "are": ["r"], "please": ["pls", "plz"],
    "thanks": ["thx", "thnx", "thanx", "tks"], "okay": ["ok", "k", "kk"], "ok": ["k", "okie"],
    "yes": ["yep", "yeah", "ya", "yup", "yea"], "no": ["nah", "nope", "naw"], "because": ["cuz", "bc", "coz"],
    "what": ["wat", "wut"], "sorry": ["sry", "soz"], "tomorrow": ["tmrw"], "people": ["ppl"], "about": ["abt"],
    "really": ["rly"], "though": ["tho"], "good": ["gud"], "great": ["gr8"], "right": ["rite"], "the": ["teh"],
    "probably": ["prob", "prolly"], "something": ["smth"], "with": ["w"], "and": ["n", "&"], "to": ["2"],
}  # fmt: skip
_KEYS = " qwertyuiop asdfghjkl zxcvbnm "
_EMOJI = "🙂😊😀😅🙏👀✨😬🤔😐🙃😉"


def typed(text: str, rng: random.Random) -> str:
    """Often no case or punctuation; here and there a chat spelling, a slip, a stretched letter or an emoji."""
    words = (bare(text) if rng.random() < 0.8 else text).split()
    for i, word in enumerate(words):
        chance = rng.random()
        if word.lower() in _SPELLINGS and chance < 0.25:
            words[i] = rng.choice(_SPELLINGS[word.lower()])
        elif "'" in word and chance < 0.5:
            words[i] = word.replace("'", "")
        elif word.isalpha() and len(word) > 3 and chance < 0.05:
            at = rng.randrange(1, len(word) - 1)
            words[i] = word[:at] + rng.choice(["", word[at] * 2, word[at + 1] + word[at]]) + word[at + 1 :]
        elif word.isalpha() and chance > 1 - 0.1 / len(words):
            words[i] = word + word[-1] * 3
    return " ".join([*words, rng.choice(_EMOJI)] if rng.random() < 0.08 else words) or text


def mistyped(text: str, rng: random.Random) -> str:
    """As `typed`, and with a slip of the finger in about one long word in four."""
    words = text.split()
    slipped = [_slip(word, rng) if word.isalpha() and len(word) > 3 and rng.random() < 0.25 else word for word in words]
    return typed(" ".join(slipped), rng)


def _slip(word: str, rng: random.Random) -> str:
    """One letter after the first is dropped, doubled, swapped with the next, or replaced by a key beside it."""
    at = rng.randrange(1, len(word) - 1)
    letter, rest = word[at], word[at + 1 :]
    key = _KEYS.find(letter)
    beside = _KEYS[key + rng.choice([-1, 1])].strip() if key > 0 else letter
    return word[:at] + rng.choice([rest, letter * 2 + rest, rest[0] + letter + rest[1:], beside + rest])


def rewritten(dialogue: Dialogue, rewrite: Callable[[str], str]) -> Dialogue:
    return replace(dialogue, turns=[replace(turn, text=rewrite(turn.text or "")) for turn in dialogue.turns])


def partly_bare(dialogues: Iterable[Dialogue], every: int = 6) -> list[Dialogue]:
    """One dialogue in `every` loses its case and punctuation."""
    return [rewritten(dialogue, bare) if i % every == 0 else dialogue for i, dialogue in enumerate(dialogues)]
