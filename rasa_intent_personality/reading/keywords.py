"""Salient keywords, and how near any word is to each tag (Papalampidi 2018, section 3.3.1)."""

from dataclasses import dataclass

import numpy as np


def saliency(counts: np.ndarray) -> np.ndarray:
    """Equation 3.8, from counts [words, tags]: how far a word moves the tags from their prior."""
    given_word = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    prior = np.maximum(counts.sum(axis=0) / counts.sum(), 1e-9)
    return (given_word * np.log(np.maximum(given_word, 1e-9) / prior)).sum(axis=1)


def select_keywords(counts: np.ndarray, limit: int) -> np.ndarray:
    """Rows of the words with the highest saliency x frequency, those that favour one tag by half or more first.

    The thesis cuts at an absolute value, which leaves no keyword in a small corpus. A rank works at any size.
    """
    frequency = counts.sum(axis=1)
    decisive = counts.max(axis=1) >= 0.5 * frequency
    order = np.lexsort((-saliency(counts) * frequency, ~decisive))
    return order[frequency[order] > 0][:limit]


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1."""
    vectors = vectors.astype(np.float32, copy=False)
    return vectors / np.sqrt((vectors * vectors).sum(axis=1, keepdims=True) + 1e-18)


@dataclass(frozen=True)
class KeywordModel:
    """Equation 3.9. A weighted sum of cosines to the keywords is linear in the word's unit vector: one matrix."""

    keywords: np.ndarray  # rows of the counts
    weights: np.ndarray  # [size + 1, tags]; the last row is the intercept

    @classmethod
    def fit(cls, counts: np.ndarray, vectors: np.ndarray, limit: int = 323) -> "KeywordModel":
        """Fit to the observed p(tag | word), weighting words by frequency.

        Equation 3.7 as printed fits the weights to the model's own output with all weights 1, and so learns nothing.
        Its fixed factors p(keyword | tag) are absorbed by the free weights.
        """
        keywords = select_keywords(counts, limit)
        frequency = counts.sum(axis=1)
        seen = frequency > 0
        anchors = unit(vectors[keywords])
        cosines = np.c_[unit(vectors[seen]) @ anchors.T, np.ones(seen.sum())]  # [words, keywords + 1]
        gram = (cosines.T * frequency[seen]) @ cosines
        ridge = 1e-4 * np.trace(gram) / len(gram)
        fitted = np.linalg.solve(gram + ridge * np.eye(len(gram)), cosines.T @ counts[seen])
        return cls(keywords, np.r_[anchors.T @ fitted[:-1], fitted[-1:]].astype(np.float32))


def tag_similarity(weights: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """[words, tags] from 0 to 1, for any words that have a vector, seen in training or not."""
    return np.clip(unit(vectors) @ weights[:-1] + weights[-1], 0, 1)
