"""Mend a mistyped word to the word of the bot's own examples that was probably meant."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..reading.reading import Reading

_WORD = re.compile(r"(?<![\w@'’-])[^\W\d_]{3,24}(?![\w@'’-])")
_LONG = 8  # letters; from here on, a word may hold two slips
_MOST_WORDS = 20_000  # that are kept of the examples
_MOST_MENDED = 40  # words of one message


@dataclass(frozen=True)
class Speller:
    words: list[str]  # of the examples, the commonest first

    @classmethod
    def fit(cls, readings: Iterable[Reading]) -> "Speller":
        counts = Counter(word for reading in readings for word in reading.words if word.isalpha())
        return cls([word for word, _ in counts.most_common(_MOST_WORDS)])

    @cached_property
    def known(self) -> frozenset[str]:
        return frozenset(self.words)

    def mend(self, text: str, is_word: Callable[[str], bool]) -> str:
        """`is_word` tells the words of the language at large, which stay as they are."""
        strange = dict.fromkeys(word for word in map(str.lower, _WORD.findall(text)) if word not in self.known)
        mended = {word: self._nearest(word) for word in [word for word in strange if not is_word(word)][:_MOST_MENDED]}
        return _WORD.sub(lambda found: mended.get(found[0].lower()) or found[0], text)

    def _nearest(self, word: str) -> str | None:
        """A slip is one letter added, dropped, changed, or swapped with the next. Among equals, the commonest wins."""
        found = process.extractOne(word, self.words, scorer=OSA.distance, score_cutoff=1 + (len(word) >= _LONG))
        return found[0] if found and len(found[0]) >= 4 else None
