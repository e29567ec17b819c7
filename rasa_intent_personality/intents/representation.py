"""A message as one vector: the encoder's own, joined with how near its words come to the intents' keywords."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..reading.encoder import Encoding
from ..reading.keywords import select_keywords, unit

KEYWORDS = 1200  # of each kind
_AXES = 96
_SIZE = 256  # the keyword features are reduced to this many
_KEYWORD_SHARE = 0.65  # of the similarity between two messages


def _keyword_vectors(encodings: Sequence[Encoding], labels: np.ndarray, limit: int, by_intent: bool) -> np.ndarray:
    """Each salient word's mean vector, over all its uses or, `by_intent`, over its uses in one intent."""
    rows: dict[tuple[str, int], int] = {}
    uses = [
        [rows.setdefault((piece, label * by_intent), len(rows)) for piece in encoding.pieces]
        for encoding, label in zip(encodings, labels)
    ]
    counts = np.zeros((len(rows), labels.max() + 1), np.float32)
    for used, label in zip(uses, labels):
        counts[list(set(used)), label] += 1
    chosen = {row: place for place, row in enumerate(select_keywords(counts, limit))}
    vectors = np.zeros((len(chosen), len(encodings[0].vector)), np.float32)
    for used, encoding in zip(uses, encodings):
        for row, vector in zip(used, encoding.piece_vectors):
            if row in chosen:
                vectors[chosen[row]] += vector
    return unit(vectors)


@dataclass(frozen=True)
class _Keywords:
    """Words are compared along the keywords' main axes only. That is as accurate as along all, and far quicker."""

    centre: np.ndarray  # [encoder size]
    axes: np.ndarray  # [encoder size, _AXES]
    points: np.ndarray  # [keywords, _AXES], unit length

    @classmethod
    def fit(cls, vectors: np.ndarray) -> "_Keywords":
        centre = vectors.sum(axis=0) / max(len(vectors), 1)
        spread = vectors - centre
        axes = np.linalg.eigh(spread.T @ spread)[1][:, -_AXES:].copy()
        return cls(centre, axes, unit(spread @ axes))

    def nearness(self, encoding: Encoding) -> np.ndarray:
        """For each keyword, the cosine of the message's nearest word: the d(k, w) of the thesis' equation 3.9."""
        words = unit((unit(encoding.piece_vectors) - self.centre) @ self.axes)
        return (self.points @ words.T).T.copy().max(axis=0, initial=-0.1)  # this way round, and copied, is the fastest


@dataclass(frozen=True)
class Representation:
    centre: np.ndarray
    keywords: _Keywords
    keyword_centre: np.ndarray
    reduce: np.ndarray  # [keywords, _SIZE]

    @classmethod
    def fit(cls, encodings: Sequence[Encoding], labels: np.ndarray, limit: int) -> tuple["Representation", np.ndarray]:
        """The representation, and the rows of the messages that it was fitted on."""
        keywords = _Keywords.fit(
            np.concatenate([_keyword_vectors(encodings, labels, limit, by_intent) for by_intent in (False, True)])
        )
        near = np.array([keywords.nearness(encoding) for encoding in encodings])
        vectors = np.array([encoding.vector for encoding in encodings])
        keyword_centre = near.mean(axis=0)
        near -= keyword_centre
        sample = near[:: 1 + len(near) // 2000]
        # One step of subspace iteration from a seeded start finds the main directions well enough, and quickly.
        start = np.random.default_rng(0).standard_normal((len(sample), min(_SIZE, *sample.shape)), dtype=np.float32)
        reduce = np.linalg.qr(sample.T @ (sample @ np.linalg.qr(sample.T @ start)[0]))[0] if limit else near[:0].T
        model = cls(vectors.mean(axis=0), keywords, keyword_centre, reduce.astype(np.float32, order="F"))
        return model, model._join(vectors, near)

    def row(self, encoding: Encoding) -> np.ndarray:
        return self._join(encoding.vector[None], (self.keywords.nearness(encoding) - self.keyword_centre)[None])[0]

    def _join(self, vectors: np.ndarray, near: np.ndarray) -> np.ndarray:
        keyword_part = unit(near @ self.reduce) * _KEYWORD_SHARE**0.5
        return unit(np.concatenate([unit(vectors - self.centre) * (1 - _KEYWORD_SHARE) ** 0.5, keyword_part], axis=1))
