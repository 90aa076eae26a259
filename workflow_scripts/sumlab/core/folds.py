"""Folds for cross-validation, and where each one's model lies."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from sumlab.core.documents import Example
from sumlab.core.random_streams import stream_seed

# In place of a fold's number: what was learned from all training documents.
FINAL = -1


def assign_folds(ids: Iterable[str], count: int, groups: Mapping[str, str] = {}) -> dict[str, int]:
    """Folds with equally many groups, by a hash of their names. Most documents are their own."""
    group_of = {name: groups.get(name, name) for name in ids}
    shuffled = sorted(set(group_of.values()), key=lambda key: (stream_seed("fold", key), key))
    folds = {group: rank % count for rank, group in enumerate(shuffled)}
    return {name: folds[group] for name, group in group_of.items()}


def groups_of(examples: Iterable[Example]) -> dict[str, str]:
    return {each.document.id: each.document.group or each.document.id for each in examples}


def model_folder(root: str | Path, seed: int, fold: int = FINAL) -> Path:
    folder = Path(root, f"seed-{seed}")
    return folder if fold == FINAL else folder / f"fold-{fold}"
