"""A message by its spelling and word order, which the encoder's vector blurs: runs of letters, and pairs of words."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from ..reading.keywords import unit
from ..reading.reading import Passage

_BUCKETS = 1 << 13  # that the runs and pairs are hashed into
_PAIR_WEIGHT = 2  # a word has about a dozen runs of letters, and only two pairs


def _bucket(gram: str) -> int:
    return zlib.crc32(gram.encode(errors="replace")) % _BUCKETS


@lru_cache(maxsize=20_000)
def _runs_of(word: str) -> tuple[int, ...]:
    padded = f" {word[:30]} "
    return tuple(_bucket(padded[at : at + size]) for size in (3, 4, 5) for at in range(len(padded) - size + 1))


def _counts(passage: Passage) -> tuple[np.ndarray, np.ndarray]:
    """The buckets that a passage fills, and how much."""
    pairs = [_bucket(f"{first}|{second}") for first, second in pairwise(passage.words)]
    buckets, counts = np.unique([*chain(*map(_runs_of, passage.words)), *pairs * _PAIR_WEIGHT], return_counts=True)
    return buckets.astype(np.int64), counts.astype(np.float32)


@dataclass(frozen=True)
class Grams:
    rarity: np.ndarray  # [buckets]: the inverse document frequency
    reduce: np.ndarray  # [buckets, features], float16

    @classmethod
    def fit(cls, passages: Sequence[Passage], features: int) -> "Grams":
        buckets, counts = zip(*map(_counts, passages[:: 1 + len(passages) // 4000]))
        used = np.bincount(np.concatenate(buckets), minlength=_BUCKETS)
        rarity = (1 + np.log((1 + len(buckets)) / (1 + used))).astype(np.float32)
        weights = [unit((count * rarity[bucket])[None])[0] for bucket, count in zip(buckets, counts)]
        starts = np.cumsum([0, *map(len, buckets)])
        table = sparse.csr_matrix((np.concatenate(weights), np.concatenate(buckets), starts), (len(buckets), _BUCKETS))
        directions = randomized_svd(table, min(features, len(buckets)), n_iter=1, random_state=0)[2]
        return cls(rarity, directions.T.astype(np.float16, order="C"))

    def rows(self, passages: Sequence[Passage]) -> np.ndarray:
        """[passages, features], each of unit length."""
        return unit(
            np.array([(count * self.rarity[bucket]) @ self.reduce[bucket] for bucket, count in map(_counts, passages)])
        )
