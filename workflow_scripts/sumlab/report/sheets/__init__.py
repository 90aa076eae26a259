"""A table of the report, which is also written as CSV and as LaTeX."""

import io
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from sumlab.report.sheets.cells import Cell, Interval, Number, Paired
from sumlab.text.spreadsheets import write_rows


@dataclass
class Sheet:
    name: str
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    note: str = ""
    digits: int = 3
    signatures: list[str] | None = None  # one a row
    groups: list[str] | None = None  # a heading above each column's own
    folded: Collection[int] = ()  # rows that the page shows on request
    ruled: Collection[int] = ()  # rows with a line above them
    footnote: str = ""  # what the figures would mislead without; LaTeX always prints it
    has_caption: bool = False  # its LaTeX is a float, with the title and the note as its caption
    naming_columns: int = 1  # each part of a table that is too wide repeats them
    label: str = ""  # for LaTeX, and a second file name, where other tables have its name
    switches: dict[str, str] = field(default_factory=dict)  # under which the page shows it

    @property
    def folder(self) -> str:
        """Under the report's. The tables for a paper lie apart from those for look-up."""
        return "tables" if self.has_caption else "tables/more"

    def text(self, cell: Cell) -> str:
        if isinstance(cell, float):
            return f"{cell:z.{self.digits}f}"
        if isinstance(cell, str | int):
            return str(cell)
        return "" if cell is None else cell.text

    @cached_property
    def numeric_columns(self) -> set[int]:
        kinds = int | float | Number | Interval | Paired
        return {k for row in self.rows for k, cell in enumerate(row) if isinstance(cell, kinds)}

    def spans(self, columns: Iterable[int]) -> list[tuple[str, int]]:
        """The group headings above these columns, each with the number that it covers."""
        headings = [self.groups[column] for column in columns] if self.groups else []
        return [(heading, len(list(same))) for heading, same in groupby(headings)]

    def write_csv(self, path: Path) -> None:
        path.write_text(self.csv(), "utf-8-sig", newline="")

    def csv(self) -> str:
        """A cell of several numbers gets a column for each."""
        table: dict[str, list[Any]] = {}
        for column, label in enumerate(self.columns):
            heading = f"{self.groups[column]} {label}".strip() if self.groups else label
            values = [_values(row[column]) for row in self.rows]
            for part in dict.fromkeys(part for cell in values for part in cell) or [""]:
                table[f"{heading}: {part}" if part else heading] = [v.get(part) for v in values]
        if self.signatures:
            table["Signature"] = self.signatures
        text = io.StringIO()
        write_rows(text, [list(table), *zip(*table.values(), strict=True)])
        return text.getvalue()


def _values(cell: Cell) -> dict[str, Any]:
    if cell is None:
        return {}
    return {"": cell} if isinstance(cell, str | int | float) else cell.values()


def slug(*parts: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", " ".join(parts).lower()).strip("-")
