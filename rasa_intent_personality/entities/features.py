"""What the spelling of a word says about it, and which lookup tables and regexes match it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..reading.reading import Span
from .words import Words, word_spans

FEATURES = 8  # of each word
CAPITALS = 0  # the place among them of the one that lower case would not have
LETTERS = slice(1, 4)  # and of those that a new word may well not have

_COUNTS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million"
)
_FAMILIES = {
    "number": _COUNTS,
    "ordinal": "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth st nd rd th",
    "month": "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec",
    "day": "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun "
    "today tomorrow yesterday tonight",
    "period": "day days week weeks weekend month months year years",
    "clock": "am pm clock oclock noon midday midnight",
    "daytime": "morning afternoon evening night",
}
_FAMILY = {word: family for family, words in _FAMILIES.items() for word in words.split()}


def is_number(word: str) -> bool:
    """Whether a word is digits, or an English number."""
    return word.isdecimal() or _FAMILY.get(word.lower()) == "number"


def spelling_features(words: Words) -> list[list[str]]:
    """FEATURES names for each word. An empty name stands for none."""
    text, spans, rows = words.text, words.spans, []
    for place, (start, end) in enumerate(spans):
        word = text[start:end]
        lower, is_long = word.lower(), word.isalpha() and len(word) > 3
        joins_last = place > 0 and spans[place - 1][1] == start
        joins_next = place + 1 < len(spans) and spans[place + 1][0] == end
        family = "number" if is_number(word) else _FAMILY.get(lower)
        rows.append(
            [
                "" if word == lower else f"capitals {word.isupper() and len(word) > 1} {place == 0}",
                f"word {lower[:30]}",
                f"start {lower[:3]}" if is_long else "",
                f"end {lower[-3:]}" if is_long else "",
                f"pieces {min(words.piece_counts[place], 2)}" if word[0].isalpha() else _shape(word),
                f"family {family}" if family else "",
                f"joins {joins_last} {joins_next}",
                f"edge {place == 0} {place == len(spans) - 1}",
            ]
        )
    return rows


def _shape(word: str) -> str:
    """Digits go by their count, and by whether they could be an hour or a day of the month."""
    if not word.isdecimal():
        return "mark"
    if len(word) > 2:
        return f"{min(len(word), 12)} digits"
    return "padded" if len(word) == 2 and int(word) < 10 else f"small {bisect_left((12, 31), int(word))}"


def as_key(text: str) -> str:
    """The form in which values are compared: lower case, and one space between words."""
    return " ".join(text[start:end] for start, end in word_spans(text)).lower()


@dataclass(frozen=True)
class Patterns:
    """The bot's lookup tables, whose entries are keys, and its regexes. Each name is one feature."""

    lookups: dict[str, list[str]]
    regexes: dict[str, list[str]]

    def matches(self, text: str, spans: Sequence[Span]) -> np.ndarray:
        """[words, 2 * names]: whether a match starts at the word, and whether the word is in one."""
        found = np.zeros((len(spans), len(self.lookups) + len(self.regexes), 2), bool)
        for name, first, last in [*self._in_lookups(text, spans), *self._in_regexes(text, spans)]:
            found[first, name, 0] = found[first:last, name, 1] = 1
        return found.reshape(len(spans), 2 * found.shape[1])

    def _in_lookups(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, int]]:
        words = [text[start:end].lower() for start, end in spans] if self.lookups else []
        for first in range(len(words)):
            key, last = words[first], first + 1
            while key in self._index:
                yield from ((name, first, last) for name in self._index[key])
                key, last = f"{key} {words[last] if last < len(words) else ''}", last + 1

    def _in_regexes(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, int]]:
        starts, ends = [start for start, _ in spans], [end for _, end in spans]
        for name, regex in self._compiled:
            for match in regex.finditer(text):
                first, last = bisect_right(ends, match.start()), bisect_left(starts, match.end())
                if match[0] and first < last:
                    yield name, first, last

    @cached_property
    def _index(self) -> dict[str, tuple[int, ...]]:
        """The tables that hold each entry. An entry's first words are there too, with none, so a search can stop."""
        index: dict[str, tuple[int, ...]] = {}
        for name, entries in enumerate(self.lookups.values()):
            for entry in entries:
                for space in re.finditer(" ", entry):
                    index.setdefault(entry[: space.start()], ())
                index[entry] = (*index.get(entry, ()), name)
        return index

    @cached_property
    def _compiled(self) -> list[tuple[int, re.Pattern[str]]]:
        numbered = enumerate(self.regexes.values(), start=len(self.lookups))
        return [(name, re.compile(regex)) for name, regexes in numbered for regex in regexes]
