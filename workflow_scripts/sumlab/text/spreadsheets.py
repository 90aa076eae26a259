"""Text that stays text in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO


def escape_formula(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def write_csv(path: Path, rows: Iterable[Sequence[Any]]) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        write_rows(file, rows)


def write_rows(file: TextIO, rows: Iterable[Sequence[Any]]) -> None:
    csv.writer(file).writerows(
        [escape_formula(value) if isinstance(value, str) else value for value in row]
        for row in rows
    )
