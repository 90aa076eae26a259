"""What a user's file or folder holds: records, and papers that are yet to be read."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sumlab.core.errors import InputError
from sumlab.formats import aligned, papers, story
from sumlab.formats.contents import Repairs
from sumlab.formats.examples import RecordReader
from sumlab.formats.papers.s2orc import is_s2orc
from sumlab.formats.records import SUFFIXES, Record, json_records, read_records, starts_as_json
from sumlab.formats.splits import split_in_path
from sumlab.text.files import as_text, open_bytes, open_text, read_bytes, read_text, uncompressed

_SUMMARY_FILE = re.compile(r"(.+)[._-]summary\d*\.txt", re.IGNORECASE)
# What a repository or a Hugging Face export holds beside its data.
_NO_DATA = re.compile(r"(readme|licen[cs]e)(\.md|\.txt)?|(dataset_(infos?|dict)|state)\.json", re.I)
# Where one paper is there in several formats, the first of these is read.
_SINGLE_DOCUMENTS = (
    ".txt",
    ".story",
    ".xml",
    ".nxml",
    ".html",
    ".htm",
    ".md",
    ".markdown",
    ".pdf",
    ".tex",
)


class Source(NamedTuple):
    file: Path
    place: str
    record: Record
    paper: bytes | None = None  # a whole file, whose text the record lacks

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}" if self.place else str(self.file)


def sources_in(path: Path, reader: RecordReader, repairs: Repairs) -> Iterator[Source]:
    if path.is_dir():
        yield from _sources_in_folder(path, reader, repairs)
    elif aligned.is_target(path):
        raise InputError(f"{path}: holds summaries; name the source file beside it")
    elif path.is_file() and _holds_many(path):
        # A table's name gives its split only in a folder, where there are others to tell it from.
        split = split_in_path(Path(path.name), in_file_name=aligned.is_source(path))
        yield from _many(path, split, reader)
    else:
        yield from sources_in_bytes(path, read_bytes(path))


def sources_in_bytes(name: Path, data: bytes) -> Iterator[Source]:
    """For what can be read only once: a pipe, or standard input."""
    if starts_as_json(_start_of(data)):
        for place, record in json_records(as_text(data, name), str(name)):
            yield Source(name, place, record)
    else:
        yield _one(name, data, {"id": papers.paper_id(name)})


def _sources_in_folder(folder: Path, reader: RecordReader, repairs: Repairs) -> Iterator[Source]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    files = [f for f in files if not any(p.startswith(".") for p in f.relative_to(folder).parts)]
    summaries: dict[Path, list[Path]] = {}
    for file in files:
        if match := _SUMMARY_FILE.fullmatch(uncompressed(file).name):
            summaries.setdefault(file.with_name(match[1]), []).append(file)
    files = [file for file in files if not _SUMMARY_FILE.fullmatch(uncompressed(file).name)]
    tables = {f for f in files if not _NO_DATA.fullmatch(f.name) and _holds_many(f)}
    targets = {aligned.target_of(file) for file in tables if aligned.is_source(file)}
    singles = _single_documents([f for f in files if f not in tables | targets], bool(tables))
    for file in files:
        split = split_in_path(file.relative_to(folder), in_file_name=file in tables)
        if file in tables:
            yield from _many(file, split, reader)
        elif file in singles:
            name = papers.paper_id(file)
            record: Record = {"id": name, "split": split}
            if references := summaries.pop(file.with_name(name), []):
                record["summaries"] = [read_text(reference) for reference in references]
            yield _one(file, read_bytes(file), record)
        elif aligned.is_target(file) and file not in targets:
            raise InputError(f"{file}: no source file lies beside these summaries")
        elif file not in targets:
            repairs.dropped(file, "", "neither a document nor a table, or a copy in another format")
    for orphans in summaries.values():
        raise InputError(f"{orphans[0]}: no text file of that name lies beside this summary")


def _single_documents(files: list[Path], beside_tables: bool) -> set[Path]:
    """Beside tables, a PDF or a Markdown file is more likely about the corpus than part of it."""
    kinds = _SINGLE_DOCUMENTS[:2] if beside_tables else (*_SINGLE_DOCUMENTS, ".json")
    chosen: dict[Path, Path] = {}
    for kind in kinds:
        for file in files:
            if _suffix(file) == kind and not _NO_DATA.fullmatch(file.name):
                chosen.setdefault(file.with_name(papers.paper_id(file)), file)
    return set(chosen.values())


def _holds_many(path: Path) -> bool:
    if aligned.is_source(path):
        # `a.source.txt` without a target is one text.
        return _suffix(path) != ".txt" or aligned.target_of(path) is not None
    if _suffix(path) == ".json":
        return not _is_one_paper(path)
    if _suffix(path) in (".txt", ""):
        with open_bytes(path) as file:
            return starts_as_json(_start_of(file.read(400)))
    return _suffix(path) in SUFFIXES


def _is_one_paper(path: Path) -> bool:
    with open_text(path) as file:
        first = [record for _, record in islice(json_records(file, str(path)), 2)]
    return len(first) == 1 and is_s2orc(first[0])


def _many(path: Path, split: str, reader: RecordReader) -> Iterator[Source]:
    if aligned.is_source(path):
        records = aligned.aligned_records(path, aligned.target_of(path))
    else:
        aliases = [column for columns in reader.names.values() for column in columns]
        records = read_records(
            path, reader.names["summaries" if reader.is_gold else "text"], aliases
        )
    for place, record in records:
        if split and not reader.field("split", record):
            record[reader.names["split"][0]] = split
        yield Source(path, place, record)


def _one(path: Path, data: bytes, record: Record) -> Source:
    if papers.is_paper(path, data):
        return Source(path, "", record, data)
    text = as_text(data, path)
    return Source(
        path, "", record | (story.from_story(text) if story.is_story(text) else {"text": text})
    )


def _suffix(path: Path) -> str:
    return uncompressed(path).suffix.lower()


def _start_of(data: bytes) -> str:
    """Enough to see what the file is, in any encoding."""
    return data[:400].replace(b"\0", b"").decode("ascii", "ignore")
