"""Centrality in a graph of sentences."""

import numpy as np

from sumlab.core.documents import Array


def pagerank(weights: Array, damping: float) -> Array:
    """A sentence without an edge links to every sentence."""
    count = len(weights)
    totals = weights.sum(axis=1, keepdims=True, dtype=float)
    transitions = np.divide(
        weights, totals, out=np.full(weights.shape, 1 / count), where=totals > 0
    )
    system = np.eye(count) - damping * transitions.T
    return np.linalg.solve(system, np.full(count, (1 - damping) / count))
