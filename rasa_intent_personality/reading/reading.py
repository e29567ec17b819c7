"""A message as every head reads it. Readings are shared through a cache: do not change their arrays."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from .keywords import unit

Span = tuple[int, int]  # characters of the original text, from a start up to an end


@dataclass(frozen=True, eq=False)
class Passage:
    """A message or a part of one. Read without an encoder, it has no pieces, and its vectors have size 0."""

    start: int
    end: int
    words: tuple[str, ...]  # in lower case; punctuation marks and emoji are among them
    pieces: list[str]  # the encoder's word pieces
    piece_vectors: np.ndarray  # [pieces, size], float16
    vector: np.ndarray  # [size], unit length


@dataclass(frozen=True, eq=False)
class Reading(Passage):
    """A whole message. Every place in it counts characters of `original`, the text as it was typed."""

    original: str
    text: str  # tidied
    sentence_spans: list[Span]
    word_starts: list[int]  # of each word
    offsets: list[Span]  # of each piece
    windows: np.ndarray  # [pieces]: the pass of the encoder that each piece was in, counted from 0
    marker_shares: np.ndarray  # [windows, size]: the vectors of a pass's markers, shared out among its pieces

    @cached_property
    def sentences(self) -> list[Passage]:
        """Each sentence, with the vectors that it got beside the other sentences of its window."""
        return [self.passage([span]) for span in self.sentence_spans]

    def passage(self, spans: Sequence[Span]) -> Passage:
        """The words and pieces that start within these spans, which are in order. It costs no pass of the encoder."""
        words = tuple(self.words[place] for place in _within(self.word_starts, spans))
        places = _within(self._piece_starts, spans)
        start, end = spans[0][0], spans[-1][1]
        if len(places) == len(self.pieces):
            return Passage(start, end, words, self.pieces, self.piece_vectors, self.vector)
        vectors = self.piece_vectors[places]
        total = vectors.sum(axis=0, dtype=np.float32) + self.marker_shares[self.windows[places]].sum(axis=0)
        vector = unit(total[None])[0] if places else self.vector
        return Passage(start, end, words, [self.pieces[place] for place in places], vectors, vector)

    @cached_property
    def _piece_starts(self) -> list[int]:
        return [start for start, _ in self.offsets]


def _within(starts: Sequence[int], spans: Sequence[Span]) -> list[int]:
    return list(chain.from_iterable(range(bisect_left(starts, a), bisect_left(starts, b)) for a, b in spans))
