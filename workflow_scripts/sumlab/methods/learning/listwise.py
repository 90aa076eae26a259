"""A linear ranker that maximizes the softmax probability of each list's right sentences."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from sumlab.core.documents import Array


def softmax(scores: Array) -> Array:
    shifted = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return shifted / shifted.sum(axis=-1, keepdims=True)


def fit_listwise(lists: Sequence[Array], labels: Sequence[Array], penalty: float) -> Array:
    """Weights for the raw features. The L2 penalty is on standardized ones."""
    rows = np.vstack(lists).astype(float)
    spread = np.maximum(rows.std(axis=0), 0.05)
    rows = (rows - rows.mean(axis=0)) / spread
    sizes = np.array([len(of_citance) for of_citance in labels])
    starts = np.cumsum(sizes) - sizes
    # A long span says less about each of its sentences than a short one does.
    targets = np.concatenate([of_citance / np.sqrt(of_citance.sum()) for of_citance in labels])
    masses = np.add.reduceat(targets, starts)

    def log_shares(weights: Array) -> Array:
        scores = rows @ weights
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        return scores - np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)

    def loss(weights: Array) -> tuple[float, Array]:
        logs = log_shares(weights)
        errors = np.exp(logs) * np.repeat(masses, sizes) - targets
        return penalty / 2 * weights @ weights - targets @ logs, errors @ rows + penalty * weights

    def curvature(weights: Array) -> Array:
        weighted = rows * (np.exp(log_shares(weights)) * np.repeat(masses, sizes))[:, None]
        sums = np.add.reduceat(weighted, starts)
        return weighted.T @ rows - sums.T / masses @ sums + penalty * np.eye(len(weights))

    weights = minimize(
        loss, np.zeros(len(spread)), jac=True, hess=curvature, method="trust-exact"
    ).x
    # One more of Newton's steps leaves only rounding noise, wherever the search stopped.
    return (weights - np.linalg.solve(curvature(weights), loss(weights)[1])) / spread
