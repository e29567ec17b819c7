"""From a text to its Reading. One cache serves the whole process, so a message is read once for all heads."""

import threading
from bisect import bisect_left
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache

from .encoder import Encoder
from .encoder_files import locate
from .keywords import unit
from .reading import Reading, Span
from .runtime import side_by_side
from .text import MAX_CHARACTERS, placed_tokens, sentence_spans
from .tidying import Tidied, tidy

WINDOW = 64  # word pieces, about 50 words: whole sentences share a pass of the encoder up to this many
LONGEST_PASS = 126  # word pieces; a longer sentence is cut into equal parts
MAX_PIECES = 2400  # of one message; English prose reaches MAX_CHARACTERS first
MAX_SENTENCES = 200  # of one message; the last one also covers any further ones
CACHE_BYTES = 16 << 20


def _bytes_of(reading: Reading) -> int:
    """An upper estimate. The sentences hold the pieces' vectors a second time."""
    passages = 1 + len(reading.sentence_spans)
    return 2 * reading.piece_vectors.nbytes + (500 + 2 * reading.vector.nbytes) * passages + 60 * len(reading.text)


_CACHE: LRUCache = LRUCache(CACHE_BYTES, lambda reading: min(_bytes_of(reading), CACHE_BYTES))
_CACHING = threading.Lock()


@dataclass(frozen=True)
class Reader:
    """Reads messages as one model needs them. Without an encoder, it finds only their sentences and words."""

    encoder: Encoder | None = None
    window: int = WINDOW  # 0 gives each sentence a pass of its own
    name: str | None = field(default=None, compare=False)  # by which the encoder is found again

    @classmethod
    def load(cls, encoder: str | Path | None) -> "Reader":
        """The reader for a new model. `encoder` is what `Encoder.load` takes, or None."""
        return cls(Encoder.load(encoder), name=locate(encoder).name) if encoder else cls()

    @classmethod
    def for_model(cls, reference: Mapping[str, Any] | None, encoder: str | Path | None = None) -> "Reader":
        """The reader that a model was trained with, from its `reference`. `encoder` is another place to find it."""
        if not reference:
            return cls()
        return cls(Encoder.for_model(reference, encoder), reference["window"], reference["name"])

    @property
    def reference(self) -> dict[str, Any] | None:
        """What a bundle records of its reader."""
        return {"name": self.name, "checksum": self.encoder.checksum, "window": self.window} if self.encoder else None

    @property
    def size(self) -> int:
        """Of a vector."""
        return self.encoder.size if self.encoder else 0

    def read(self, text: str) -> Reading:
        """The Reading of a text's first MAX_CHARACTERS. It depends on that text alone."""
        return self.read_all([text])[0]

    def read_all(self, texts: Sequence[str]) -> list[Reading]:
        """What `read` gives for each text. The encoder's passes run side by side on the cores."""
        texts = [text[:MAX_CHARACTERS] for text in texts]
        found = {text: reading for text in texts if (reading := self._recall(text))}
        new = [text for text in dict.fromkeys(texts) if text not in found]
        for start in range(0, len(new), 256):  # a few at a time, as the encoder's raw output is large
            for reading in self._read_new(new[start : start + 256]):
                found[reading.original] = reading
                with _CACHING:
                    _CACHE[self._key(reading.original, len(reading.sentence_spans) > 1)] = reading
        return [found[text] for text in texts]

    def _key(self, text: str, has_several_sentences: bool) -> Hashable:
        """A lone sentence reads the same with any window, so readers that differ in that share it."""
        return self.encoder and self.encoder.checksum, self.window if has_several_sentences else None, text

    def _recall(self, text: str) -> Reading | None:
        with _CACHING:
            return _CACHE.get(self._key(text, False)) or _CACHE.get(self._key(text, True))

    def _read_new(self, texts: Sequence[str]) -> list[Reading]:
        drafts = [self._cut(text) for text in texts]
        windows = [ids for draft in drafts for ids in draft.windows]
        passes = iter(side_by_side(self.encoder.run, windows) if self.encoder else ())
        return [_finish(draft, list(islice(passes, len(draft.windows))), self.size) for draft in drafts]

    def _cut(self, text: str) -> "_Draft":
        tidied, spans = tidy(text), sentence_spans(text)
        if len(spans) > MAX_SENTENCES:
            spans[MAX_SENTENCES - 1 :] = [(spans[MAX_SENTENCES - 1][0], spans[-1][1])]
        if not self.encoder:
            return _Draft(text, tidied, spans, [], [], [])
        cut = self.encoder.cut(tidied.text)
        ids, offsets = cut.ids[:MAX_PIECES], [_in_original(tidied, *span) for span in cut.offsets[:MAX_PIECES]]
        starts = [start for start, _ in offsets]
        edges = [0, *(bisect_left(starts, start) for start, _ in spans[1:]), len(ids)]
        windows = [ids[first:last] for first, last in pack(edges, self.window)]
        return _Draft(text, tidied, spans, cut.tokens[:MAX_PIECES], offsets, windows or [[]])


@dataclass(frozen=True)
class _Draft:
    """A message that is cut, and waits for the encoder."""

    original: str
    tidied: Tidied
    sentence_spans: list[Span]
    pieces: list[str]
    offsets: list[Span]
    windows: list[list[int]]  # the ids of the pieces, for each pass


def _in_original(tidied: Tidied, start: int, end: int) -> Span:
    """Where a piece of the tidied text was typed. Some tokenizers count the space before a word as part of it."""
    start += tidied.text[start : start + 1] == " "
    start = min(start, len(tidied.text) - 1)
    return tidied.starts[start], tidied.ends[max(start, end - 1)]


def pack(edges: Sequence[int], window: int) -> list[tuple[int, int]]:
    """The range of pieces for each pass. A sentence has the pieces from one of the `edges` up to the next."""
    passes: list[tuple[int, int]] = []
    for first, last in pairwise(sorted(set(edges))):
        if passes and last - passes[-1][0] <= window:
            passes[-1] = (passes[-1][0], last)
        else:
            parts = -(-(last - first) // LONGEST_PASS)
            passes += pairwise(first + (last - first) * part // parts for part in range(parts + 1))
    return passes


def _finish(draft: _Draft, passes: Sequence[tuple[np.ndarray, np.ndarray]], size: int) -> Reading:
    """A window's vector is the mean of all that its pass gave, and a message's is the mean of its windows'."""
    lengths = np.array([len(states) for states, _ in passes], dtype=int)
    markers = np.array([marked for _, marked in passes], np.float32).reshape(len(passes), size)
    totals = markers + np.array([states.sum(axis=0) for states, _ in passes], np.float32).reshape(markers.shape)
    placed = list(placed_tokens(draft.tidied.text))
    return Reading(
        start=0,
        end=len(draft.original),
        words=tuple(word for _, word in placed),
        pieces=draft.pieces,
        piece_vectors=np.concatenate([np.zeros((0, size)), *(states for states, _ in passes)], dtype=np.float16),
        vector=unit(unit(totals).sum(axis=0, keepdims=True))[0],
        original=draft.original,
        text=draft.tidied.text,
        sentence_spans=draft.sentence_spans,
        word_starts=[draft.tidied.starts[start] for start, _ in placed],
        offsets=draft.offsets,
        windows=np.repeat(np.arange(len(passes)), lengths),
        marker_shares=markers / np.maximum(lengths, 1, dtype=np.float32)[:, None],
    )
