"""From ridge scores to probabilities that mean what they say, fitted on the bot's own examples."""

import random
import string

import numpy as np
from scipy.optimize import minimize

_USUAL = np.array([6.0, 1.5])  # what calibrates small bots best; a bot with few examples stays near it
_LEAN = 1.1  # a little surer than the best fit, as bots' fallback thresholds were set for DIET, which is far surer
_FAMILIAR = 0.7  # below this cosine to its nearest example, "none of these" gains on every intent


def noise_texts(count: int = 40) -> list[str]:
    """Seeded keyboard mashing. It is learnt as a class of its own, whose probability no intent gets."""
    rng = random.Random(0)
    keys = ["asdfghjkl", "qwertyuiop", "zxcvbnm", "qwkjzxvfgh", string.ascii_lowercase]
    return [
        " ".join("".join(rng.choices(rng.choice(keys), k=rng.randint(4, 8))) for _ in range(rng.choice([1, 1, 2, 3])))
        for _ in range(count)
    ]


def none_score(nearest: np.ndarray) -> np.ndarray:
    """The score that an intent must beat, from the encoder's cosine between a message and its nearest example."""
    return 0.06 + 0.5 * np.maximum(_FAMILIAR - nearest, 0)


def log_probabilities(scores: np.ndarray, none: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """The last column is the noise class, which also stands for "none of these"."""
    scores = scores.astype(np.float64)
    scores[..., -1] = np.maximum(scores[..., -1], none)
    # A ridge score estimates a probability where examples overlap, and a margin where they do not: use both.
    logits = slopes[0] * scores + slopes[1] * np.log(np.logaddexp(0, 30 * scores) / 30 + 1e-3)
    return logits - np.log(np.exp(logits).sum(axis=-1, keepdims=True))  # scores and slopes are too small to overflow


def fit_slopes(left_out: np.ndarray, none: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Fit to each example's scores under a model that had not seen it."""
    step = 1 + len(labels) // 3000
    left_out, none, labels = left_out[::step], none[::step], labels[::step]

    def cost(slopes: np.ndarray) -> float:
        surprise = -log_probabilities(left_out, none, slopes)[np.arange(len(labels)), labels]
        return surprise.sum() + 0.5 * (((slopes - _USUAL) / (0.4 * _USUAL)) ** 2).sum()

    return _LEAN * minimize(cost, _USUAL, bounds=[(0, 30), (0, 10)], options={"ftol": 1e-5}).x
