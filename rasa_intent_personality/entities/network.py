"""The network that scores each word's tags, and its gradients. It is small enough to train in NumPy.

words   = relu(inputs @ first + the vectors of the word's spelling features)
around  = the word, two words on each side, and the sums of the words further left and further right
hidden  = relu(around @ second + asked @ question + bias)
scores  = hidden @ last, plus `trust` for the tags of the kinds that were asked for
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import chain

REACHES = ((0, 0), (-1, -1), (1, 1), (-2, -2), (2, 2), (-12, -1), (1, 12))  # from and to, counted from the word
MARGIN = 1.0  # by which training wants the right tag to win
Mask = Callable[[tuple[int, ...]], np.ndarray | float]  # draws the factors of dropout for an array of this shape


@dataclass(frozen=True)
class Batch:
    """The words of one or more messages, one after another."""

    inputs: np.ndarray  # [words, inputs]: the encoder's vector, and the matches of lookup tables and regexes
    features: np.ndarray  # [words, FEATURES]: numbers of spelling features, where 0 is none
    asked: np.ndarray  # [words, kinds]: from 0 to 1, whether the bot asked for the kind
    lengths: np.ndarray  # [messages]

    def sum_over(self, rows: np.ndarray, start: int, stop: int) -> np.ndarray:
        """For each word, the scaled sum of the rows from `start` to `stop` places on, within its message."""
        places, firsts, lasts = self._bounds
        if start == stop:
            wanted = places + start
            return rows.take(wanted, axis=0, mode="clip") * ((firsts <= wanted) & (wanted < lasts))[:, None]
        sums = np.zeros((len(rows) + 1, rows.shape[1]), rows.dtype)
        np.cumsum(rows, axis=0, out=sums[1:])
        low, high = (np.minimum(np.maximum(places + step, firsts), lasts) for step in (start, stop + 1))
        return (sums[high] - sums[low]) * (2 / (stop - start + 1))

    @cached_property
    def _bounds(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        ends = np.cumsum(self.lengths)
        return np.arange(ends[-1]), np.repeat(ends - self.lengths, self.lengths), np.repeat(ends, self.lengths)


@dataclass(frozen=True)
class Network:
    first: np.ndarray  # [inputs, word size]
    spellings: np.ndarray  # [features, word size]; row 0 stays zero
    second: np.ndarray  # [reaches * word size, hidden size]
    question: np.ndarray  # [kinds, hidden size]
    bias: np.ndarray  # [hidden size]
    last: np.ndarray  # [hidden size, tags]
    trust: np.ndarray  # [1]
    moves: np.ndarray  # [tags, tags]: the score of one tag after another

    def chances(self, batch: Batch) -> np.ndarray:
        """[words, tags]: each tag's probability, in the light of the whole message."""
        scores = self._layers(batch, lambda shape: 1.0)[-1]
        return chain.marginals(scores, batch.lengths, self._served_odds)[0]

    def gradients(self, batch: Batch, tags: np.ndarray, mask: Mask) -> dict[str, np.ndarray]:
        """Of the surprise at the right `tags`, for each weight. That for `spellings` has a row for each word."""
        words, word_slopes, around, hidden, hidden_slopes, scores = self._layers(batch, mask)
        scores[np.arange(len(tags)), tags] -= MARGIN
        to_scores, to_moves = chain.marginals(scores, batch.lengths, self._odds())
        to_scores[np.arange(len(tags)), tags] -= 1
        np.subtract.at(to_moves, (batch.sum_over(tags[:, None], -1, -1)[:, 0], tags), 1)
        to_hidden = (to_scores @ self.last.T) * hidden_slopes
        to_around = np.split(to_hidden @ self.second.T, len(REACHES), axis=1)
        to_words = np.zeros_like(words)
        for part, (start, stop) in zip(to_around, REACHES):
            to_words += batch.sum_over(part, -stop, -start)
        to_words *= word_slopes
        return {
            "first": batch.inputs.T @ to_words,
            "spellings": to_words,
            "second": around.T @ to_hidden,
            "question": batch.asked.T @ to_hidden,
            "bias": to_hidden.sum(axis=0),
            "last": hidden.T @ to_scores,
            "trust": (to_scores[:, 1:] * batch.asked.repeat(2, axis=1)).sum().reshape(1),
            "moves": to_moves.astype(np.float32),
        }

    def _layers(self, batch: Batch, mask: Mask) -> tuple[np.ndarray, ...]:
        words, word_slopes = _relu(batch.inputs @ self.first + self.spellings[batch.features].sum(axis=1), mask)
        around = np.concatenate([batch.sum_over(words, *reach) for reach in REACHES], axis=1)
        hidden, hidden_slopes = _relu(around @ self.second + batch.asked @ self.question + self.bias, mask)
        scores = hidden @ self.last
        scores[:, 1:] += self.trust * batch.asked.repeat(2, axis=1)
        return words, word_slopes, around, hidden, hidden_slopes, scores

    def _odds(self) -> np.ndarray:
        return np.exp(self.moves, dtype=np.float64) * chain.allowed(len(self.question))

    @cached_property
    def _served_odds(self) -> np.ndarray:
        return self._odds()


def _relu(sums: np.ndarray, mask: Mask) -> tuple[np.ndarray, np.ndarray]:
    """A layer's output after dropout, and its slope with respect to `sums`."""
    slopes = (sums > 0).astype(sums.dtype) * mask(sums.shape)
    return sums * slopes, slopes
