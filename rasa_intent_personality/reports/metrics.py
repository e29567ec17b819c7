"""Scores of predictions against labels."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..dialogue import Label


def calibration_error(right: Sequence[bool], confidences: Sequence[float], bins: int = 10) -> float:
    """ECE: the gap between confidence and accuracy, averaged over bins of equal width by their size."""
    where = np.minimum((np.asarray(confidences) * bins).astype(int), bins - 1)
    gaps = np.bincount(where, np.asarray(right, dtype=float) - np.asarray(confidences))
    return float(np.abs(gaps).sum() / len(where))


def score_labels(truth: Sequence[str], predicted: Sequence[Label], min_rows: int = 1) -> dict[str, Any]:
    """Accuracy, ECE, and precision, recall and F1 for each label that has `min_rows` true rows."""
    from sklearn.metrics import accuracy_score, precision_recall_fscore_support  # late, as it takes half a second

    said = [label.name for label in predicted]
    names = sorted(name for name, rows in Counter(truth).items() if rows >= min_rows)
    precision, recall, f1, rows = precision_recall_fscore_support(truth, said, labels=names, zero_division=0)
    figures = {"rows": rows.astype(int), "precision": precision.round(4), "recall": recall.round(4), "f1": f1.round(4)}
    labels = {name: {key: values[i].item() for key, values in figures.items()} for i, name in enumerate(names)}
    right = [name == true for name, true in zip(said, truth)]
    return {
        "rows": len(truth),
        "accuracy": round(float(accuracy_score(truth, said)), 4),
        "macro_f1": round(float(f1.mean()), 4),
        "ece": round(calibration_error(right, [label.confidence for label in predicted]), 4),
        "labels": labels,
    }
