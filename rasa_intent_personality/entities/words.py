"""The units that get a tag, with their vectors. They are finer than a Reading's words: "7pm" and "Bob's" have parts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..reading.keywords import unit
from ..reading.reading import Reading, Span
from .entity import Entity

_SCALE, _CENTRING = 14, 0.8  # of the vectors; part of the stored format, as a model learns from them
_MARKS = "".join(chr(code) for code in range(0x2100) if unicodedata.category(chr(code)).startswith("M"))
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Japanese and Chinese, where each character is a unit
_EMOJI_TAIL = "[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[^\\w\\s]"
_WORD = re.compile(rf"(?:[^\W\d_{_UNSPACED}][{_MARKS}]*)+|\d+|\S(?:{_EMOJI_TAIL})*")


def word_spans(text: str) -> list[Span]:
    """Each run of letters, each run of digits, and each other character that is not a space."""
    return [match.span() for match in _WORD.finditer(text)]


@dataclass(frozen=True)
class Affixes:
    """Beginnings and endings at which the bot's annotations cut words, as in "[pizza](dish)s"."""

    prefixes: list[str]
    suffixes: list[str]

    @classmethod
    def fit(cls, texts: Sequence[str], entities: Sequence[Sequence[Entity]]) -> "Affixes":
        """An affix counts if it is cut off in most of the annotated words that have it. A lone slip does not."""
        words: Counter[str] = Counter()
        prefixes: Counter[str] = Counter()
        suffixes: Counter[str] = Counter()
        for text, found in zip(texts, entities):
            for start, end in word_spans(text):
                inside = [entity for entity in found if entity.start < end and start < entity.end]
                words[text[start:end].lower()] += bool(inside)
                prefixes.update(text[start : one.start].lower() for one in inside[:1] if one.start > start)
                suffixes.update(text[one.end : end].lower() for one in inside if one.end < end)
        backwards = Counter({word[::-1]: count for word, count in words.items()})
        endings = _mostly_cut(Counter({suffix[::-1]: count for suffix, count in suffixes.items()}), backwards)
        return cls(_mostly_cut(prefixes, words), [ending[::-1] for ending in endings])

    def cut(self, text: str, spans: Iterable[Span]) -> Iterator[Span]:
        """The spans, with each affix as a span of its own."""
        for start, end in spans:
            word = text[start:end].lower()
            first = start + next((len(prefix) for prefix in self.prefixes if word.startswith(prefix)), 0)
            last = end - next((len(suffix) for suffix in self.suffixes if word.endswith(suffix)), 0)
            parts = [(start, first), (first, last), (last, end)] if first < last else [(start, end)]
            yield from (part for part in parts if part[0] < part[1])


def _mostly_cut(cuts: Counter[str], words: Counter[str]) -> list[str]:
    """The beginnings that were cut off in over half of the longer words that start with them, longest first."""

    def chances(beginning: str) -> int:
        return sum(count for word, count in words.items() if word.startswith(beginning) and word != beginning)

    return sorted((cut for cut, count in cuts.items() if 2 * count > chances(cut)), key=lambda cut: (-len(cut), cut))


@dataclass(frozen=True)
class Words:
    """The words of `text`."""

    text: str
    spans: list[Span]
    piece_counts: list[int]  # a word of several pieces is a rare one, as names are
    vectors: np.ndarray  # [words, size]


def words_of(reading: Reading, affixes: Affixes) -> Words:
    """What the encoder did not read, such as a control character, is no word."""
    spans = np.array(list(affixes.cut(reading.original, word_spans(reading.original))), int).reshape(-1, 2)
    offsets = np.array(reading.offsets, int).reshape(-1, 2)
    firsts, lasts = np.searchsorted(offsets[:, 1], spans[:, 0], "right"), np.searchsorted(offsets[:, 0], spans[:, 1])
    read = firsts < lasts
    pieces = reading.piece_vectors.astype(np.float32)
    vectors = pieces[firsts[read]]
    for place, (first, last) in enumerate(zip(firsts[read].tolist(), lasts[read].tolist())):
        if last - first > 1:
            vectors[place] = pieces[first:last].sum(axis=0)
    placed = [(start, end) for start, end in spans[read].tolist()]
    return Words(reading.original, placed, (lasts - firsts)[read].tolist(), _apart(unit(vectors)))


def _apart(vectors: np.ndarray) -> np.ndarray:
    """The encoder gives all words of a message much in common. Less of that lets their differences show."""
    return _SCALE * (vectors - _CENTRING * vectors.sum(axis=0) / (len(vectors) + 2))
