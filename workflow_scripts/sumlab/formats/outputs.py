"""Summaries that were made elsewhere: one a line, or by id in a table or a folder."""

from collections.abc import Collection, Mapping
from pathlib import Path
from unicodedata import normalize

from sumlab.core.errors import InputError
from sumlab.formats.records import SUFFIXES, read_records, texts
from sumlab.text.files import read_text, uncompressed

IDS = ("id", "document id", "paper id", "article id")
TEXTS = ("candidate", "prediction", "output", "hypothesis", "summary", "text")


def has_ids(path: Path) -> bool:
    return path.is_dir() or uncompressed(path).suffix.lower() in SUFFIXES


def read_by_line(path: Path, count: int, of_what: str) -> list[str]:
    """A blank line is an empty summary."""
    lines = read_text(path).removesuffix("\n").split("\n")
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) != count:
        raise InputError(f"{path}: has {len(lines)} lines, but there are {count} {of_what}")
    return [line.strip() for line in lines]


def read_by_id(path: Path) -> dict[str, str]:
    if path.is_dir():
        files = sorted(path.glob("[!.]*.txt"))
        return {normalize("NFC", file.stem): read_text(file) for file in files}
    found: dict[str, str] = {}
    places: dict[str, str] = {}
    for place, record in read_records(path, TEXTS, IDS):
        where = f"{path}, {place}"
        key, column = (next((c for c in names if c in record), None) for names in (IDS, TEXTS))
        if key is None or column is None:
            wanted = "'id'" if key is None else "'summary' or 'candidate'"
            raise InputError(f"{where}: no {wanted} among the fields {', '.join(record)}")
        name = str(record[key]).strip()
        if name in found:
            raise InputError(f"{where}: the id '{name}' is already used at {places[name]}")
        found[name], places[name] = "\n".join(texts(record[column], where)), place
    return found


def check_ids(
    path: Path, found: Mapping[str, str], wanted: Collection[str], known: Collection[str]
) -> None:
    for problem, names in (
        ("is not in the corpus", [name for name in found if name not in known]),
        ("has no summary", [name for name in wanted if name not in found]),
    ):
        if names:
            more = f", and so with {len(names) - 1} more" if names[1:] else ""
            raise InputError(f"{path}: the id '{names[0]}' {problem}{more}")
