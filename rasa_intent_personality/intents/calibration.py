"""From ridge scores to probabilities that mean what they say, fitted on the bot's own examples."""

import random
import string

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

_USUAL = np.array([4.0, 1.5])  # what most data sets choose; a bot with few examples stays near it
_NONE_SCORE = 0.12  # a message that no intent scores above this is more likely none of them


def noise_texts(count: int = 40) -> list[str]:
    """Seeded keyboard mashing. It is learnt as a class of its own, whose probability no intent gets."""
    rng = random.Random(0)
    keys = ["asdfghjkl", "qwertyuiop", "zxcvbnm", "qwkjzxvfgh", string.ascii_lowercase]
    return [
        " ".join("".join(rng.choices(rng.choice(keys), k=rng.randint(4, 8))) for _ in range(rng.choice([1, 1, 2, 3])))
        for _ in range(count)
    ]


def log_probabilities(scores: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """The last column is the noise class, which also stands for "none of these"."""
    scores = scores.astype(np.float64)
    scores[..., -1] = np.maximum(scores[..., -1], _NONE_SCORE)
    # A ridge score estimates a probability where examples overlap, and a margin where they do not: use both.
    return log_softmax(slopes[0] * scores + slopes[1] * np.log(np.logaddexp(0, 30 * scores) / 30 + 1e-3), axis=-1)


def fit_slopes(left_out: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Fit to each example's scores under a model that had not seen it."""
    step = 1 + len(labels) // 3000
    left_out, labels = left_out[::step], labels[::step]

    def cost(slopes: np.ndarray) -> float:
        surprise = -log_probabilities(left_out, slopes)[np.arange(len(labels)), labels]
        return surprise.sum() + 0.5 * (((slopes - _USUAL) / (0.4 * _USUAL)) ** 2).sum()

    return minimize(cost, _USUAL, bounds=[(0, 30), (0, 10)], options={"ftol": 1e-5}).x
