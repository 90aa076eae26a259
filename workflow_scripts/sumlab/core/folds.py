"""Folds for cross-validation, and where each one's model lies."""

from collections.abc import Iterable
from pathlib import Path

from sumlab.core.streams import stream_seed

# In place of a fold's number: what was learned from all training documents.
FINAL = -1


def assign_folds(ids: Iterable[str], count: int) -> dict[str, int]:
    """Folds of equal size, by a hash of the ids."""
    shuffled = sorted(ids, key=lambda name: (stream_seed("fold", name), name))
    return {name: rank % count for rank, name in enumerate(shuffled)}


def model_folder(root: str | Path, seed: int, fold: int = FINAL) -> Path:
    folder = Path(root, f"seed-{seed}")
    return folder if fold == FINAL else folder / f"fold-{fold}"
