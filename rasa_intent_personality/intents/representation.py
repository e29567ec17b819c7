"""A message as one vector: the encoder's own, joined with how near its words come to the intents' keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from ..reading.keywords import select_keywords, unit
from ..reading.reading import Passage
from .grams import Grams
from .settings import IntentSettings

_GRAM_SHARE = 0.15  # of the similarity between two messages


def _keyword_vectors(passages: Sequence[Passage], labels: np.ndarray, limit: int, by_intent: bool) -> np.ndarray:
    """Each salient word's mean vector, over all its uses or, `by_intent`, over its uses in one intent."""
    rows: dict[tuple[str, int], int] = {}
    uses = [
        [rows.setdefault((piece, label * by_intent), len(rows)) for piece in passage.pieces]
        for passage, label in zip(passages, labels)
    ]
    counts = np.zeros((len(rows), labels.max() + 1), np.float32)
    for used, label in zip(uses, labels):
        counts[list(set(used)), label] += 1
    chosen = {row: place for place, row in enumerate(select_keywords(counts, limit))}
    vectors = np.zeros((len(chosen), len(passages[0].vector)), np.float32)
    for used, passage in zip(uses, passages):
        for row, vector in zip(used, passage.piece_vectors):
            if row in chosen:
                vectors[chosen[row]] += vector
    return unit(vectors)


@dataclass(frozen=True)
class _Keywords:
    """Words are compared along the keywords' main axes only. That is as accurate as along all, and far quicker."""

    centre: np.ndarray  # [encoder size]
    axes: np.ndarray  # [encoder size, axes]
    points: np.ndarray  # [keywords, axes], unit length

    @classmethod
    def fit(cls, vectors: np.ndarray, count: int) -> "_Keywords":
        centre = vectors.sum(axis=0) / max(len(vectors), 1)
        spread = vectors - centre
        axes = np.linalg.eigh(spread.T @ spread)[1][:, -count:].copy()
        return cls(centre, axes, unit(spread @ axes))

    def cosines(self, passage: Passage) -> np.ndarray:
        """[pieces, keywords]"""
        words = unit((unit(passage.piece_vectors) - self.centre) @ self.axes)
        # For a few words, the product is the fastest with the keywords first.
        return (self.points @ words.T).T.copy() if len(words) < 40 else words @ self.points.T


def _nearness(cosines: np.ndarray) -> np.ndarray:
    """For each keyword, the cosine of the nearest word: the d(k, w) of the thesis' equation 3.9."""
    return cosines.max(axis=0, initial=-0.1)


def _main_directions(rows: np.ndarray, count: int) -> np.ndarray:
    """[columns, count]. One step of subspace iteration from a seeded start finds them well enough, and quickly."""
    if not rows.size:
        return np.zeros((0, 0), np.float32)
    sample = rows[:: 1 + len(rows) // 2000]
    start = np.random.default_rng(0).standard_normal((len(sample), min(count, *sample.shape)), dtype=np.float32)
    return np.linalg.qr(sample.T @ (sample @ np.linalg.qr(sample.T @ start)[0]))[0].astype(np.float32, order="F")


@dataclass(frozen=True)
class Representation:
    centre: np.ndarray
    keywords: _Keywords
    keyword_centre: np.ndarray
    reduce: np.ndarray  # [keywords, features]
    grams: Grams | None = None
    keyword_share: float = 0.65  # of the similarity in meaning; the default is that of bundle format 1

    @classmethod
    def fit(
        cls, passages: Sequence[Passage], labels: np.ndarray, settings: IntentSettings
    ) -> tuple["Representation", np.ndarray]:
        """The representation, and the rows of the messages that it was fitted on."""
        found = [_keyword_vectors(passages, labels, settings.keywords, by_intent) for by_intent in (False, True)]
        keywords = _Keywords.fit(np.concatenate(found), settings.keyword_axes)
        near = np.array([_nearness(keywords.cosines(passage)) for passage in passages])
        vectors = np.array([passage.vector for passage in passages])
        keyword_centre = near.mean(axis=0)
        near -= keyword_centre
        reduce = _main_directions(near, settings.keyword_features)
        grams = Grams.fit(passages, settings.gram_features) if settings.gram_features else None
        model = cls(vectors.mean(axis=0), keywords, keyword_centre, reduce, grams, settings.keyword_share)
        return model, model._join(passages, near)

    def rows(self, whole: Passage, parts: Sequence[Passage] = ()) -> np.ndarray:
        """A row of unit length for a message, then for each of the `parts` that its pieces fall into, in order."""
        cosines = self.keywords.cosines(whole)
        edges = accumulate((len(part.pieces) for part in parts), initial=0)
        near = np.array([_nearness(cosines), *(_nearness(cosines[first:last]) for first, last in pairwise(edges))])
        return self._join([whole, *parts], near - self.keyword_centre)

    def _join(self, passages: Sequence[Passage], near: np.ndarray) -> np.ndarray:
        vectors = unit(np.array([passage.vector for passage in passages]) - self.centre)
        meaning = _mixed(vectors, unit(near @ self.reduce), self.keyword_share)
        return _mixed(meaning, self.grams.rows(passages), _GRAM_SHARE) if self.grams else meaning


def _mixed(first: np.ndarray, second: np.ndarray, share: float) -> np.ndarray:
    """Rows whose cosines are those of `second` by `share`, and those of `first` by the rest."""
    return unit(np.concatenate([first * (1 - share) ** 0.5, second * share**0.5], axis=1))
