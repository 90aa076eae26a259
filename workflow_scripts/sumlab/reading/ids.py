"""One rule for ids, and one order, for corpora, outputs and ratings alike."""

import re
from collections.abc import Sequence
from pathlib import Path
from unicodedata import normalize

from sumlab.core.documents import RowNumber
from sumlab.core.errors import InputError

# What the column of a document's id is usually called.
IDS = ("id", "paper id", "document id", "article id", "doc id", "corpusid")


def as_id(value: object, where: str) -> str:
    """An id is text. 7, 7.0 and " 7 " are one id, and so are two spellings of an accent."""
    if isinstance(value, RowNumber):
        return value
    if isinstance(value, list | dict):
        raise InputError(f"{where}: an id must be a text or a number, not {str(value)[:40]}")
    if isinstance(value, float) and value.is_integer():  # as pandas writes a column with a gap
        value = int(value)
    return normalize("NFC", str(value).encode(errors="replace").decode()).strip()


def without_point(name: str) -> str:
    """For matching: a CSV file may have the id 7 as `7.0`, which is text and so stays as it is."""
    return re.sub(r"^([0-9]+)\.0$", r"\1", name)


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts as people count: `doc9` comes before `doc10`."""
    pieces = re.split(r"([0-9]{1,100})", name)
    return [int(piece) if at % 2 else piece for at, piece in enumerate(pieces)], name


def path_key(path: Path) -> list[tuple[list[str | int], str]]:
    """The natural order of files, folder by folder."""
    return [natural_key(part) for part in path.parts]


def distinct_ids(ids: Sequence[str], splits: Sequence[str]) -> list[str]:
    """Where each split numbers its rows anew, the others' ids get their split, as in `train-0`.

    The test split keeps its own, as files of outputs use those.
    """
    if len(set(ids)) == len(ids):
        return list(ids)
    pairs = zip(ids, splits, strict=True)
    return [name if split == "test" else f"{split}-{name}" for name, split in pairs]
