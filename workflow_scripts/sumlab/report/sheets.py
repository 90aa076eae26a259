"""A table of the report, which is also written as CSV and as LaTeX."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from sumlab.text.cells import as_text

_LATEX = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "▲": r"$\blacktriangle$", "▼": r"$\blacktriangledown$", "±": r"$\pm$", "–": "--", "\n": " ",
} | {character: f"\\{character}" for character in "&%$#_{}*"} | {"*": "{*}"}  # fmt: skip


class Math(NamedTuple):
    latex: str
    text: str


class Number(float):
    """A figure that is shown with its own number of digits, rather than its sheet's."""

    digits: int

    def __new__(cls, value: float, digits: int) -> "Number":
        number = super().__new__(cls, value)
        number.digits = digits
        return number


Cell = str | int | float | Math | None


@dataclass
class Sheet:
    name: str
    title: str
    columns: list[str]
    rows: list[list[Cell]]
    note: str = ""
    digits: int = 3
    signatures: list[str] | None = None  # one a row

    def text(self, cell: Cell) -> str:
        if isinstance(cell, float):
            digits = cell.digits if isinstance(cell, Number) else self.digits
            return f"{cell:.{digits}f}"
        if isinstance(cell, Math):
            return cell.text
        return "" if cell is None else str(cell)

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(row[column], int | float) for row in self.rows)

    def write(self, folder: Path) -> None:
        with (folder / f"{self.name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([*self.columns, "Signature"] if self.signatures else self.columns)
            for number, row in enumerate(self.rows):
                cells = [as_text(self.text(c)) if isinstance(c, str | Math) else c for c in row]
                writer.writerow(cells + (self.signatures or [])[number : number + 1])
        (folder / f"{self.name}.tex").write_text(self.latex(), "utf-8")

    def latex(self) -> str:
        def line(cells: list[Cell] | list[str]) -> str:
            parts = (
                f"${c.latex}$" if isinstance(c, Math) else _escape(self.text(c)) for c in cells
            )
            return " & ".join(parts) + r" \\"

        alignment = "".join("r" if self.is_numeric(k) else "l" for k in range(len(self.columns)))
        lines = [
            f"% {' '.join(self.title.split())}. Needs the booktabs and amssymb packages.",
            rf"\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            line(self.columns),
            r"\midrule",
            *map(line, self.rows),
            r"\bottomrule",
            r"\end{tabular}",
        ]
        return "\n".join(lines) + "\n"


def slug(*parts: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", " ".join(parts).lower()).strip("-")


def _escape(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in text)
