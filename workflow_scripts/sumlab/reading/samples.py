"""Several samples of one system, as a model gives above temperature 0. Each counts as a seed."""

import os
from collections.abc import Sequence
from glob import glob
from pathlib import Path

from sumlab.core.errors import InputError
from sumlab.reading.columns import Record, matching
from sumlab.reading.ids import as_id, natural_key, path_key
from sumlab.reading.records import texts

# A column that says which sample a row is of.
SAMPLE_COLUMNS = ("sample", "seed")
# A list under one of these names holds whole replies. Any other list holds one reply's sentences.
_LISTS_OF_SAMPLES = ("samples", "generations", "responses", "completions", "choices")

Rows = list[tuple[str, Record]]  # each with its place


def files_named(path: Path) -> list[Path]:
    """The file itself, or all that match a pattern such as `gpt-*.txt`."""
    if "*" not in str(path) or os.path.exists(path):
        return [path]
    return sorted(map(Path, glob(str(path))), key=path_key) or [path]


def samples_in(
    rows: Rows, ids: Sequence[str], columns: Sequence[str], where: Path
) -> list[tuple[str, Rows]]:
    """The column and the rows of each sample. It is empty for a table with one summary a document.

    `columns` hold summaries, and `ids` say which document a row is of.
    """
    found = [
        (column, sample)
        for column in columns
        for part in _by_sample_column(rows, ids)
        for sample in _by_place_in_a_list(part, column, where)
    ]
    return found if found[1:] else []


def _by_sample_column(rows: Rows, ids: Sequence[str]) -> list[Rows]:
    """Where each document has one row, a seed only says how that row was made."""
    documents = {tuple(str(record.get(name)) for name in ids) for _, record in rows}
    columns = matching(SAMPLE_COLUMNS, rows[0][1])
    if not (ids and columns) or len(documents) == len(rows):
        return [rows]
    parts: dict[str, Rows] = {}
    for place, record in rows:
        parts.setdefault(as_id(record.get(columns[0]), place), []).append((place, record))
    return [parts[name] for name in sorted(parts, key=natural_key)]


def _by_place_in_a_list(rows: Rows, column: str, where: Path) -> list[Rows]:
    if column.partition(".")[0] not in _LISTS_OF_SAMPLES:
        return [rows]
    lists = [texts(record.get(column), f"{where}, {place}") for place, record in rows]
    count = max(map(len, lists))
    for (place, _), own in zip(rows, lists, strict=True):
        if count > 1 and len(own) < count:
            raise InputError(
                f"{where}, {place}: has {len(own)} under '{column}', but another row has {count}; "
                "each document needs as many samples, of which some may be empty texts"
            )
    return [
        [
            (place, record | {column: own[k]})
            for (place, record), own in zip(rows, lists, strict=True)
        ]
        for k in range(count if count > 1 else 0)
    ] or [rows]
