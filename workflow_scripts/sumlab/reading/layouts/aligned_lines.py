"""Line-aligned files, such as `test.source` and `test.target`: one document, or summary, a line."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from sumlab.core.documents import RowNumber
from sumlab.core.errors import InputError
from sumlab.reading.columns import Record
from sumlab.reading.files import read_lines, uncompressed
from sumlab.reading.records import SUFFIXES

TARGET_OF = {"source": "target", "src": "tgt"}
# Lines that are records, not texts: each with what the user should do.
_RECORDS = {
    re.compile(r"""\[?\s*\{\s*["']"""): "JSON records; save them in a .jsonl file",
    re.compile(r"""\[["'].*["']\]$"""): "lists; save them in a .jsonl file, each in a record",
    re.compile(r"[^\t]+\t.*\S"): "cells with tabs between them; name the file .tsv and its columns "
    "by number, as in --column id=1, or replace the tabs",
}


def is_source(path: Path) -> bool:
    return not TARGET_OF.keys().isdisjoint(_parts(path)[1:]) and not _is_table(path)


def is_target(path: Path) -> bool:
    return not set(TARGET_OF.values()).isdisjoint(_parts(path)[1:]) and not _is_table(path)


def targets_among(files: Collection[Path]) -> dict[Path, Path]:
    """By source. OpenNMT's `test.txt.src` goes with `test.txt.tgt.tagged`."""
    by_name = {(file.parent, *_parts(file)): file for file in files}
    found = {}
    for source in filter(is_source, files):
        wanted = (source.parent, *(TARGET_OF.get(part, part) for part in _parts(source)))
        if target := by_name.get(wanted) or by_name.get((*wanted, "tagged")):
            found[source] = target
    return found


def aligned_records(
    source: Path, target: Path | None, encoding: str | None
) -> Iterator[tuple[str, Record]]:
    rows = aligned_lines([source, target] if target else [source], encoding)
    for number, (text, *summary) in enumerate(rows, 1):
        name = RowNumber(f"{source.name.partition('.')[0]}-{number}")
        record: Record = {"id": name, "text": text}
        yield f"line {number}", record | {"summary": summary[0] if summary else None}


def aligned_lines(paths: Sequence[Path], encoding: str | None) -> Iterator[list[str]]:
    """Each file's line of the same number. Blank lines at the very end do not count."""
    counts, blank_rows = [0] * len(paths), 0
    rows = zip_longest(*(text_lines(path, encoding) for path in paths))
    is_uneven = False
    for row in rows:
        counts = [count + (line is not None) for line, count in zip(row, counts, strict=True)]
        if not any(row):
            blank_rows += 1
        elif is_uneven or None in row:
            is_uneven = True  # the rest is only counted, for the message
        else:
            yield from [[""] * len(paths)] * blank_rows
            blank_rows = 0
            yield list(row)
    if is_uneven:
        sizes = ", ".join(f"{path} has {count}" for path, count in zip(paths, counts, strict=True))
        raise InputError(f"the files must have the same number of lines, but {sizes}")


def text_lines(path: Path, encoding: str | None) -> Iterator[str]:
    """A file with a text on each line. One whose lines are all records is refused at its end."""
    fitting, is_blank = list(_RECORDS), True
    for line in read_lines(path, encoding):
        if text := line.replace("\r", " ").strip():
            fitting, is_blank = [pattern for pattern in fitting if pattern.match(text)], False
        yield text
    if fitting and not is_blank:
        raise InputError(
            f"{path}: each line should be one text, but they are {_RECORDS[fitting[0]]}"
        )


def _parts(path: Path) -> list[str]:
    return uncompressed(path).name.lower().split(".")


def _is_table(path: Path) -> bool:
    return uncompressed(path).suffix.lower() in SUFFIXES
