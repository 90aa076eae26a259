"""Reading delimited files as people save them."""

import csv
import io
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain, islice, product
from pathlib import Path
from typing import NamedTuple

from sumlab.core.errors import InputError
from sumlab.reading.files import LONGEST_LINE, read_lines

MAX_TITLE_ROWS = 20
SEPARATORS = ",;\t|"


class Row(NamedTuple):
    line: int  # where it starts, in an editor
    number: int  # in a spreadsheet, where a cell may hold several lines
    cells: dict[str, str]


class TableFormat(NamedTuple):
    separator: str
    header: list[str]
    skipped: int  # the lines above the first row


@lru_cache(1000)
def plain_name(column: str) -> str:
    """A column or field name without the differences that typing makes."""
    return " ".join(column.replace("_", " ").casefold().split())


def read_rows(
    path: str | Path,
    is_header: Callable[[list[str]], int],
    wanted: str,
    strict: bool = True,
    encoding: str | None = None,
) -> Iterator[Row]:
    """Each non-empty row, keyed by plain column name.

    The header is the first row that `is_header` rates highest, which also settles the separator.
    Without `strict`, cells keep their spaces and a row of the wrong length is skipped.
    """

    def find_header(top: list[str]) -> TableFormat:
        places = product(range(len(top)), SEPARATORS)
        shapes = [TableFormat(mark, _names(top[at], mark), at + 1) for at, mark in places]
        best = max(shapes, key=lambda shape: is_header(shape.header))
        if not is_header(best.header):
            raise InputError(
                f"{path}: found no header row with {wanted}; line 1 is {top[0].rstrip()[:100]!r}"
            )
        return best

    return _read(Path(path), encoding, find_header, strict)


def read_numbered_rows(
    path: Path, width: int, known: Callable[[str], bool], encoding: str | None = None
) -> Iterator[Row]:
    """Cells are keyed by their numbers from 1, and by their names if there is a header.

    A row has `width` cells or more. `known` tells the names that only a header would have.
    """

    def find_start(top: list[str]) -> TableFormat:
        marks = sorted(SEPARATORS, key=lambda mark: (mark == "\t") != (".tsv" in path.name.lower()))
        for mark in marks:
            rows = [(at, _names(line, mark)) for at, line in enumerate(top)]
            rows = [
                (at, cells)
                for at, cells in rows
                if len(cells) >= width and sum(map(bool, cells)) >= min(width, 2)
            ]
            if len(rows) > sum(bool(line.strip()) for line in top) / 3:
                (at, first), later = rows[0], [cell for _, cells in rows[1:] for cell in cells]
                has_only_labels = not _has_phrases(first) and _has_phrases(later)
                if has_only_labels or any(map(known, first)):
                    return TableFormat(mark, first, at + 1)
                return TableFormat(mark, [""] * len(first), at)
        raise InputError(f"{path}: has no column {width}; line 1 is {top[0].rstrip()[:100]!r}")

    return _read(path, encoding, find_start, strict=True, by_number=True)


def _has_phrases(cells: list[str]) -> bool:
    return any(len(cell.split()) > 2 or cell.endswith((".", "。")) for cell in cells)


def _names(line: str, separator: str) -> list[str]:
    return list(map(plain_name, next(csv.reader([line.rstrip("\n")], delimiter=separator), [])))


def _lines(path: Path, encoding: str | None) -> Iterator[str]:
    """A carriage return ends a row only in a file whose first line ends in one."""
    lines = read_lines(path, encoding)
    first = next(lines, "")
    for line in chain([first], lines):
        yield from io.StringIO(line, newline=None) if "\r" in first else [line.replace("\r", " ")]


def _read(
    path: Path,
    encoding: str | None,
    find_shape: Callable[[list[str]], TableFormat],
    strict: bool,
    by_number: bool = False,
) -> Iterator[Row]:
    csv.field_size_limit(LONGEST_LINE)
    lines = _lines(path, encoding)
    top = list(islice(lines, MAX_TITLE_ROWS))
    separator, header, skipped = find_shape(top)
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{path}, line {skipped}: the column '{repeated[0]}' appears twice")
    is_literal = strict and separator == "\t" and _has_literal_quotes(path, encoding, skipped)
    quote = None if is_literal else '"'
    reader = csv.reader(
        chain(top[skipped:], lines), delimiter=separator, strict=strict, quotechar=quote
    )
    numbers = [str(number) for number in range(1, len(header) + 1)] if by_number else []
    line = skipped + 1
    try:
        for number, cells in enumerate(reader, skipped + 1):
            if any(map(str.strip, cells)) and (strict or len(cells) == len(header)):
                is_too_long = any(map(str.strip, cells[len(header) :]))
                if is_too_long or (is_literal and len(cells) < len(header)):
                    raise InputError(
                        f"{path}, line {line}: {len(cells)} cells under {len(header)} columns; "
                        f"put quotes around cells that hold {separator!r} or a line break"
                    )
                cells = [cell.strip() if strict else cell for cell in cells] + [""] * len(header)
                named = dict(zip(header, cells, strict=False))
                yield Row(line, number, dict(zip(numbers, cells, strict=False)) | named)
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        problem = f"broken quoting ({error})"
        if "field limit" in str(error):
            problem = f"a cell is past the limit of {LONGEST_LINE:,} characters"
        raise InputError(f"{path}, line {line}: {problem}") from error


def _has_literal_quotes(path: Path, encoding: str | None, skipped: int) -> bool:
    """Spreadsheets quote the cells of a TSV file, and most scripts do not."""
    if not path.is_file():
        return False
    try:
        lines = islice(_lines(path, encoding), skipped, None)
        rows = csv.reader(lines, delimiter="\t", strict=True)
        return any("\t" in cell and "\n" in cell for cells in rows for cell in cells)
    except csv.Error:
        return True
