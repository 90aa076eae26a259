"""Centrality in a graph of sentences."""

import numpy as np

from sumlab.documents import Array


def pagerank(weights: Array, damping: float) -> Array:
    """By power iteration. A sentence without an edge links to every sentence."""
    count = len(weights)
    totals = weights.sum(axis=1, keepdims=True, dtype=float)
    transitions = np.divide(
        weights, totals, out=np.full(weights.shape, 1 / count), where=totals > 0
    )
    rank = np.full(count, 1 / count)
    while True:
        rank, before = (1 - damping) / count + damping * rank @ transitions, rank
        if np.abs(rank - before).sum() < 1e-10:
            return rank
