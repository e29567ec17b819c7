"""Kernel ridge regression. It has a closed form, and so have its leave-one-out predictions."""

from dataclasses import dataclass

import numpy as np
import scipy.linalg


def _kernel(rows: np.ndarray, landmarks: np.ndarray, sharpness: np.ndarray) -> np.ndarray:
    """The Gaussian kernel, for rows of about unit length."""
    return np.exp(sharpness * (rows @ landmarks.T - 1))


@dataclass(frozen=True)
class KernelRidge:
    landmarks: np.ndarray  # [landmarks, features]
    weights: np.ndarray  # [landmarks, targets]
    sharpness: np.ndarray  # one number

    @classmethod
    def fit(
        cls,
        rows: np.ndarray,
        targets: np.ndarray,
        importance: np.ndarray,
        landmarks: np.ndarray,
        sharpness: float,
        ridge: float,
    ) -> tuple["KernelRidge", np.ndarray]:
        """The model, and for each row the prediction of a model fitted without it.

        With a fixed number of landmarks (Nystrom's method), time and memory grow linearly with the rows.
        """
        gamma = np.array(sharpness, np.float32)
        eye = np.eye(len(landmarks), dtype=np.float32)
        root = scipy.linalg.cholesky(_kernel(landmarks, landmarks, gamma) + 2e-3 * eye, lower=True)
        whiten = scipy.linalg.solve_triangular(root, eye, lower=True).T
        parts = [slice(start, start + 2000) for start in range(0, len(rows), 2000)]
        scale = np.sqrt(importance, dtype=np.float32)[:, None]
        features = [scale[part] * _kernel(rows[part], landmarks, gamma) @ whiten for part in parts]
        inverse = np.linalg.inv(sum(f.T @ f for f in features) + ridge * eye)
        solution = inverse @ sum(f.T @ (scale[part] * targets[part]) for f, part in zip(features, parts))
        fitted = np.concatenate([f @ solution for f in features]) / scale
        leverage = np.concatenate([((f @ inverse) * f).sum(axis=1, keepdims=True) for f in features])
        left_out = targets - (targets - fitted) / np.maximum(1 - leverage, 1e-3)
        return cls(landmarks, (whiten @ solution).astype(np.float32), gamma), left_out

    def predict(self, row: np.ndarray) -> np.ndarray:
        return _kernel(row, self.landmarks, self.sharpness) @ self.weights
