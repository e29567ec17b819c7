"""Which points stand for a training set that is too large to keep."""

import numpy as np

from ..reading.keywords import unit

_CLOSE = 0.07  # a row that is clearer by this cosine is e times less likely to be drawn


def sample(chance: np.ndarray, limit: int) -> np.ndarray:
    """At most `limit` row numbers, in order."""
    count = min(limit, len(chance))
    return np.sort(np.random.default_rng(0).choice(len(chance), count, replace=False, p=chance / chance.sum()))


def near_borders(rows: np.ndarray, targets: np.ndarray, chance: np.ndarray, limit: int) -> np.ndarray:
    """Each class's mean, and points where classes meet, as that is where mistakes are made. `targets` is one-hot."""
    if len(rows) <= limit:
        return rows
    means = unit(targets.T @ rows)
    cosines = rows @ means.T
    margins = cosines[targets > 0] - cosines.max(axis=1, where=targets == 0, initial=-1)
    chance = chance * np.exp(-margins / _CLOSE)
    drawn = rows[sample(chance, limit - len(means))]
    # One step of k-means lets each point also stand for the rows around it.
    sums = np.zeros(drawn.shape)
    for start in range(0, len(rows), 2000):
        part = slice(start, start + 2000)
        np.add.at(sums, (rows[part] @ drawn.T).argmax(axis=1), rows[part] * chance[part, None])
    sums = sums[sums.any(axis=1)]  # of two equal points, one gets no row
    # Not `unit`: far from a border, a sum can be smaller than its guard against zero.
    return np.concatenate([means, sums / np.linalg.norm(sums, axis=1, keepdims=True)], dtype=np.float32)
