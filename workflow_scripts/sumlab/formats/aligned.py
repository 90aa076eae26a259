"""Line-aligned files, such as `test.source` and `test.target`: one document, or summary, a line."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from sumlab.core.documents import RowNumber
from sumlab.core.errors import InputError
from sumlab.formats.records import SUFFIXES, Record
from sumlab.text.files import read_lines, uncompressed

TARGET_OF = {"source": "target", "src": "tgt"}


def is_source(path: Path) -> bool:
    return not TARGET_OF.keys().isdisjoint(_parts(path)[1:]) and not _is_table(path)


def is_target(path: Path) -> bool:
    return not set(TARGET_OF.values()).isdisjoint(_parts(path)[1:]) and not _is_table(path)


def target_of(source: Path) -> Path | None:
    """OpenNMT's `test.txt.src` goes with `test.txt.tgt.tagged`."""
    wanted = [TARGET_OF.get(part, part) for part in _parts(source)]
    matching = (
        p for p in sorted(source.parent.iterdir()) if _parts(p) in (wanted, [*wanted, "tagged"])
    )
    return next(matching, None)


def aligned_records(source: Path, target: Path | None) -> Iterator[tuple[str, Record]]:
    for number, (text, *summary) in enumerate(
        aligned_lines([source, target] if target else [source]), 1
    ):
        name = RowNumber(f"{source.name.partition('.')[0]}-{number}")
        record: Record = {"id": name, "text": text}
        yield f"line {number}", record | {"summary": summary[0] if summary else None}


def aligned_lines(paths: Sequence[Path]) -> Iterator[list[str]]:
    """Each file's line of the same number. Blank lines at the very end do not count."""
    files = [read_lines(path) for path in paths]
    counts, blank_rows = [0] * len(paths), 0
    rows = enumerate(zip_longest(*files), 1)
    for number, row in rows:
        counts = [
            number if line is not None else count for line, count in zip(row, counts, strict=True)
        ]
        lines = [(line or "").strip() for line in row]
        if not any(lines):
            blank_rows += 1
        elif None in row:
            for _, later in rows:
                counts = [
                    count + (line is not None) for line, count in zip(later, counts, strict=True)
                ]
            sizes = ", ".join(
                f"{path} has {count}" for path, count in zip(paths, counts, strict=True)
            )
            raise InputError(f"the files must have the same number of lines, but {sizes}")
        else:
            yield from [[""] * len(paths)] * blank_rows
            blank_rows = 0
            yield lines


def _parts(path: Path) -> list[str]:
    return uncompressed(path).name.lower().split(".")


def _is_table(path: Path) -> bool:
    return uncompressed(path).suffix.lower() in SUFFIXES
