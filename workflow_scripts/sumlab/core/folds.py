"""Folds for cross-validation."""

from collections.abc import Iterable

from sumlab.core.streams import stream_seed

# In place of a fold's number: what was learned from all training documents.
FINAL = -1


def assign_folds(ids: Iterable[str], count: int) -> dict[str, int]:
    """Folds of equal size, by a hash of the ids."""
    shuffled = sorted(ids, key=lambda name: (stream_seed("fold", name), name))
    return {name: rank % count for rank, name in enumerate(shuffled)}
