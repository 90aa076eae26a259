"""Reading text and delimited files as people save them."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from bs4 import UnicodeDammit

from sumlab.core.errors import InputError

MAX_FILE_BYTES = 4 * 2**30
MAX_TITLE_ROWS = 20
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]
SEPARATORS = ",;\t|"


def decode(data: bytes) -> str:
    text = (UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or "") if data else ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_size(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(
            f"{path}: larger than the limit of {MAX_FILE_BYTES >> 30} GiB a file; split it up"
        )


def read_text(path: str | Path) -> str:
    check_size(Path(path))
    text = decode(Path(path).read_bytes())
    if "\0" in text:
        raise InputError(f"{path}: holds NUL bytes, so it is not text; save it as UTF-8")
    return text


def read_words(path: str | Path) -> frozenset[str]:
    return frozenset(read_text(path).split())


def plain_name(column: str) -> str:
    """A column or field name without the differences that typing makes."""
    return " ".join(column.replace("_", " ").casefold().split())


def read_rows(
    path: str | Path, is_header: Callable[[list[str]], int], wanted: str, strict: bool = True
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each non-empty row with its line number, keyed by plain column name.

    The header is the first row that `is_header` rates highest, which also settles the separator.
    Without `strict`, cells keep their spaces and a row of the wrong length is skipped.
    """
    csv.field_size_limit(2**31 - 1)
    text = read_text(path)
    skipped, separator = _find_header(path, text, is_header, wanted)
    reader = csv.reader(
        io.StringIO(text.split("\n", skipped)[-1]), delimiter=separator, strict=strict
    )
    header = [plain_name(cell) for cell in next(reader)]
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"{path}, line {skipped + 1}: the column '{repeated[0]}' appears twice")
    while True:
        line = skipped + reader.line_num + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            raise InputError(f"{path}, line {line}: broken quoting ({error})") from error
        if not strict and len(cells) != len(header):
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(header)} columns; "
                f"put quotes around cells that hold {separator!r}"
            )
        if any(cell.strip() for cell in cells):
            padded = [cell.strip() if strict else cell for cell in cells] + [""] * len(header)
            yield line, dict(zip(header, padded, strict=False))


def _find_header(
    path: str | Path, text: str, is_header: Callable[[list[str]], int], wanted: str
) -> tuple[int, str]:
    lines = text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS]

    def rating(place: tuple[int, str]) -> int:
        cells = next(csv.reader([lines[place[0]]], delimiter=place[1]), [])
        return is_header([plain_name(cell) for cell in cells])

    best = max(product(range(len(lines)), SEPARATORS), key=rating)
    if rating(best):
        return best
    raise InputError(f"{path}: found no header row with {wanted}; line 1 is {lines[0][:100]!r}")
