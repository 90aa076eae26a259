"""A similarity in the forms that let one model serve citances and papers of any size."""

import numpy as np

from sumlab.core.documents import Array


def standardized(scores: Array) -> Array:
    scores = scores.astype(float)
    spread = scores.std(axis=-1, keepdims=True)
    return (scores - scores.mean(axis=-1, keepdims=True)) / np.maximum(spread, 1e-6)


def log_ranks(scores: Array) -> Array:
    return np.log1p(np.argsort(np.argsort(-scores, kind="stable"), kind="stable"))


def similarity_columns(name: str, scores: Array) -> dict[str, Array]:
    """Features from a (queries, sentences) similarity: within a citance, and across others."""
    z = standardized(scores)
    others = (z.sum(axis=0) - z) / max(len(z) - 1, 1)
    padded = np.pad(z, ((0, 0), (1, 1)))
    return {
        f"{name}_z": z,
        f"{name}_rank": log_ranks(scores),
        f"{name}_before": padded[:, :-2],
        f"{name}_after": padded[:, 2:],
        f"{name}_others": others,
    }
