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
    rows = np.vstack(lists)
    spread = np.maximum(rows.std(axis=0), 0.05)
    rows = ((rows - rows.mean(axis=0)) / spread).astype(np.float32)
    sizes = np.array([len(of_citance) for of_citance in labels])
    starts = np.cumsum(sizes) - sizes
    # A long span says less about each of its sentences than a short one does.
    targets = np.concatenate([of_citance / np.sqrt(of_citance.sum()) for of_citance in labels])
    masses = np.add.reduceat(targets, starts)

    def loss(weights: Array) -> tuple[float, Array]:
        scores = (rows @ weights.astype(np.float32)).astype(float)
        scores -= np.repeat(np.maximum.reduceat(scores, starts), sizes)
        totals = np.add.reduceat(np.exp(scores), starts)
        errors = np.exp(scores) * np.repeat(masses / totals, sizes) - targets
        value = masses @ np.log(totals) - targets @ scores + penalty / 2 * weights @ weights
        return value, errors.astype(np.float32) @ rows + penalty * weights

    found = minimize(
        loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", options={"ftol": 1e-7}
    )
    return found.x / spread
