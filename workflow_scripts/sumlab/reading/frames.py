"""A pandas data frame as a corpus, with a row for each document."""

from collections.abc import Iterator
from typing import Any

from sumlab.reading.columns import Record
from sumlab.reading.records import as_record


def is_frame(value: object) -> bool:
    return hasattr(value, "itertuples") and hasattr(value, "columns")


def frame_records(frame: Any) -> Iterator[tuple[str, Record]]:
    """An index with a name, such as `id`, counts as a column."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    for number, row in enumerate(rows, 1):
        cells = dict(zip(frame.columns, map(_plain, row), strict=True))
        yield f"row {number}", as_record(cells, f"row {number}")


def _plain(cell: Any) -> Any:
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    return [_plain(item) for item in cell] if isinstance(cell, list | tuple) else cell
