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
    right = [label.name == name for label, name in zip(predicted, truth)]
    hits = Counter(name for name, hit in zip(truth, right) if hit)
    said = Counter(label.name for label in predicted)
    labels = {
        name: {
            "rows": rows,
            "precision": round(hits[name] / max(said[name], 1), 4),
            "recall": round(hits[name] / rows, 4),
            "f1": round(2 * hits[name] / (rows + said[name]), 4),
        }
        for name, rows in sorted(Counter(truth).items())
        if rows >= min_rows
    }
    return {
        "rows": len(truth),
        "accuracy": round(float(np.mean(right)), 4),
        "macro_f1": round(float(np.mean([label["f1"] for label in labels.values()])), 4),
        "ece": round(calibration_error(right, [label.confidence for label in predicted]), 4),
        "labels": labels,
    }
