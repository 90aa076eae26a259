"""Logistic regression whose model is one plain array: the weights, then the intercept."""

from typing import Any

import numpy as np

from sumlab.core.documents import Array


def fit_logistic(rows: Any, labels: Array, c: float, balanced: bool = False) -> Array:
    """Dense rows are standardized, and the scaling is folded into the weights."""
    from sklearn.linear_model import LogisticRegression

    if labels.all() or not labels.any():
        return np.append(np.zeros(rows.shape[1]), 30.0 if labels.all() else -30.0)
    mean, scale = np.zeros(rows.shape[1]), np.ones(rows.shape[1])
    if isinstance(rows, np.ndarray):
        mean, scale = rows.mean(axis=0, dtype=float), rows.std(axis=0, dtype=float)
        scale[scale < 1e-9] = 1
        rows = (rows - mean) / scale
    # Newton's method goes on to the optimum, which is the same on every processor.
    solver = "newton-cholesky" if isinstance(rows, np.ndarray) else "newton-cg"
    class_weight = "balanced" if balanced else None
    model = LogisticRegression(C=c, solver=solver, tol=1e-10, class_weight=class_weight)
    weights = model.fit(rows, labels).coef_[0] / scale
    return np.append(weights, model.intercept_[0] - weights @ mean)


def sigmoid(margins: Array) -> Array:
    return np.exp(-np.logaddexp(0, -margins))


def probability(weights: Array, rows: Any) -> Array:
    """`weights` may hold one column a label."""
    return sigmoid(rows @ weights[:-1] + weights[-1])
