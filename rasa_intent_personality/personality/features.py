"""What is known of a block as a whole, computed the same way in training and in serving."""

from collections.abc import Sequence

import numpy as np


def block_summary(ids: Sequence[Sequence[int]], encoded: np.ndarray, categories: np.ndarray) -> tuple[np.ndarray, ...]:
    """From each sentence's word ids and encoder vector: the distinct ids, the mean vector, each category's share."""
    flat = np.concatenate(ids)
    mean = np.array([len(row) / len(flat) for row in ids], np.float32) @ encoded.astype(np.float32, copy=False)
    return np.unique(flat), mean, categories[flat].mean(axis=0, dtype=np.float32)
