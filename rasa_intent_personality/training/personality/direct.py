"""The direct path: ridge regression from a block's words and mean encoder vector to the traits.

With a few thousand labelled people, most of what can be learnt is linear, and a closed form learns it better than
gradient descent does. Being linear, it can be fitted on people and applied to blocks.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy.linalg
import scipy.sparse
from sklearn.linear_model import RidgeCV

from .data import Block

_SHARED = 0.5  # how far a trait is taken to show in the same way in different corpora
_RIDGES = np.geomspace(0.5, 64, 8)


@dataclass(frozen=True)
class Direct:
    """Each set of weights ends in [corpora, traits]."""

    idf: np.ndarray
    bag: np.ndarray
    mean: np.ndarray
    extra: np.ndarray
    bias: np.ndarray

    def predict(self, people: Sequence[Sequence[Block]]) -> np.ndarray:
        parts = zip(_features(people, self.idf), (self.bag, self.mean, self.extra))
        total = sum(x @ weights.reshape(len(weights), self.bias.size) for x, weights in parts)
        return np.reshape(total, (-1, *self.bias.shape)) + self.bias


def _features(
    people: Sequence[Sequence[Block]], idf: np.ndarray
) -> tuple[scipy.sparse.csr_matrix, np.ndarray, np.ndarray]:
    """Means over each person's blocks: of unit-length idf bags, of encoder vectors, of document features."""
    blocks = [block for person in people for block in person]
    values = np.concatenate([idf[b.distinct] / max(np.linalg.norm(idf[b.distinct]), 1e-6) for b in blocks])
    ends = np.cumsum([0, *(len(block.distinct) for block in blocks)])
    bags = scipy.sparse.csr_matrix(
        (values, np.concatenate([b.distinct for b in blocks]), ends), (len(blocks), len(idf))
    )
    shares = np.array([block.share for block in blocks], np.float32)
    average = scipy.sparse.csr_matrix((shares, np.arange(len(blocks)), np.cumsum([0, *map(len, people)])))
    return average @ bags, average @ np.array([b.mean for b in blocks]), average @ np.array([b.extra for b in blocks])


def _best_ridge(kernel: np.ndarray, targets: np.ndarray) -> float:
    """By leave-one-out error."""
    values, vectors = np.linalg.eigh(kernel + 1)  # the 1 is an intercept, which each left-out fit must find itself
    turned, squares = vectors.T @ targets, vectors**2

    def error(ridge: float) -> float:
        inverse = 1 / (values + ridge)
        return np.mean((vectors @ (turned * inverse[:, None]) / (squares @ inverse)[:, None]) ** 2)

    return min(_RIDGES, key=error)


def fit_direct(
    people: Sequence[Sequence[Block]], corpus: np.ndarray, targets: np.ndarray, words: int, base: Direct | None = None
) -> Direct:
    """`targets` are standardized within each corpus. With a `base`, weights are drawn to its weights, not to 0."""
    used = np.bincount(
        np.concatenate([np.unique(np.concatenate([b.distinct for b in p])) for p in people]), minlength=words
    )
    idf = base.idf if base else ((np.log((1 + len(people)) / (1 + used)) + 1) * (used >= 3)).astype(np.float32)
    bag, mean, extra = _features(people, idf)
    members = [corpus == c for c in range(corpus.max() + 1)]
    own = np.array([np.where(member, 1, _SHARED) for member in members], np.float32)  # [corpora, people]

    # Each part is centred and scaled within each corpus, so that the kind of text does not stand in for the person.
    parts, scales, priors = [bag[:, idf > 0].toarray(), mean], [], [np.zeros(1, np.float32)] * 2
    if base:
        priors = [base.bag[:, :1], base.mean[:, :1]]
        rest = targets - bag @ base.bag[:, 0] - mean @ base.mean[:, 0]
        targets = rest - np.array([rest[member].mean(axis=0) for member in members])[corpus]
    for number, part in enumerate(parts):
        part = part - np.array([part[member].mean(axis=0) for member in members])[corpus]
        scales.append(
            np.array([(2 * (part[member] ** 2).sum(axis=1).mean() + 1e-9) ** -0.5 for member in members], np.float32)
        )
        parts[number] = part * scales[-1][corpus, None]
    kernel = sum(part @ part.T for part in parts) * own[corpus]
    ridges = np.array([_best_ridge(kernel[member][:, member], targets[member]) for member in members], np.float32)
    same = corpus[:, None] == corpus
    inverse = scipy.linalg.inv(kernel + same + np.diag(ridges[corpus]))
    dual = inverse @ targets
    fitted = [
        np.stack([s * part.T @ (row[:, None] * dual) for s, row in zip(scale, own)], axis=1)
        for part, scale in zip(parts, scales)
    ]
    bag_weights = np.zeros((len(idf), *fitted[0].shape[1:]), np.float32)
    bag_weights[idf > 0] = fitted[0]

    # Document features are few and strong for some traits only, so each trait gets its own penalty for them.
    extra_weights = np.zeros((extra.shape[1], *bag_weights.shape[1:]), np.float32)
    missed = dual / np.diag(inverse)[:, None]  # leave-one-out errors
    for number, member in enumerate(members):
        spread = extra[member].std(axis=0, dtype=np.float64)
        if (varies := spread > 1e-5 * (1e-4 + np.abs(extra[member]).max(axis=0))).any():
            ridge = RidgeCV(alphas=np.geomspace(3, 30_000, 9), alpha_per_target=True)
            ridge.fit(extra[member][:, varies] / spread[varies], missed[member])
            extra_weights[varies, number] = (np.atleast_2d(ridge.coef_) / spread[varies]).T
    model = Direct(
        idf, bag_weights + priors[0], fitted[1] + priors[1], extra_weights, np.zeros(bag_weights.shape[1:], np.float32)
    )
    scores = model.predict(people)
    model.bias[:] = [-scores[member, number].mean(axis=0) for number, member in enumerate(members)]
    return model
