"""What a user's file or folder holds: records, and papers that are yet to be read."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sumlab.core.errors import InputError
from sumlab.formats import aligned, papers, story
from sumlab.formats.contents import Repairs
from sumlab.formats.examples import RecordReader
from sumlab.formats.pairing import SUMMARY_FILE, Pairing
from sumlab.formats.papers.s2orc import is_s2orc
from sumlab.formats.records import (
    SUFFIXES,
    Record,
    json_records,
    matching,
    read_records,
    starts_as_json,
)
from sumlab.formats.splits import split_in_path
from sumlab.text.files import as_text, open_bytes, read_bytes, read_pieces, read_text, uncompressed

# What a repository or a Hugging Face export holds beside its data.
_NO_DATA = re.compile(
    r"(readme|licen[cs]e)(\.md|\.txt)?|(dataset_(infos?|dict)|state)\.json|cache-.*\.arrow", re.I
)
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
    roles: Sequence[str] = ()  # the folders or files that stand for columns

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
        yield from _whole_file(name, data, {"id": papers.paper_id(name)})


def _sources_in_folder(folder: Path, reader: RecordReader, repairs: Repairs) -> Iterator[Source]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    files = [f for f in files if not any(p.startswith(".") for p in f.relative_to(folder).parts)]
    summaries = [file for file in files if SUMMARY_FILE.fullmatch(uncompressed(file).name)]
    files = sorted(set(files).difference(summaries))
    with_data = [file for file in files if not _NO_DATA.fullmatch(file.name)]
    tables = {f for f in with_data if _holds_many(f) and not _holds_settings(f, reader)}
    targets = {aligned.target_of(file) for file in tables if aligned.is_source(file)}
    singles = _single_documents(
        [f for f in with_data if f not in tables and f not in targets], bool(tables)
    )
    named = {name: reader.names[name] for name in reader.columns if not tables}
    documents = Pairing(folder, named).documents(sorted(singles), summaries)
    for file in files:
        split = split_in_path(file.relative_to(folder), in_file_name=file in tables)
        if file in tables:
            yield from _many(file, split, reader)
        elif paired := documents.get(file):
            record: Record = {"id": paired.id, "split": split}
            if paired.summaries:
                record["summaries"] = [read_text(reference) for reference in paired.summaries]
            for source in _whole_file(file, read_bytes(file), record):
                yield source._replace(roles=paired.roles)
        elif aligned.is_target(file) and file not in targets:
            raise InputError(f"{file}: no source file lies beside these summaries")
        elif file not in targets and file not in singles:
            repairs.dropped(file, "", "neither a document nor a table, or a copy in another format")


def _holds_settings(path: Path, reader: RecordReader) -> bool:
    """Such as a `config.json`: one small object, with neither a text nor a summary."""
    if path.suffix.lower() != ".json" or path.stat().st_size > 100_000:
        return False
    names = [
        *reader.required,
        *reader.names["text"],
        *reader.names["summaries"],
        "src",
        "article text",
    ]
    records = list(read_records(path, names))
    is_one_object = [place[:4] for place, _ in records] == ["line"]
    return is_one_object and not matching(names, records[0][1]) and not is_s2orc(records[0][1])


def _single_documents(files: list[Path], beside_tables: bool) -> set[Path]:
    """Beside tables, a PDF or a Markdown file is more likely about the corpus than part of it."""
    kinds = _SINGLE_DOCUMENTS[:2] if beside_tables else (*_SINGLE_DOCUMENTS, ".json")
    chosen: dict[Path, Path] = {}
    for kind in kinds:
        for file in files:
            if _suffix(file) == kind and (kind != ".json" or _is_one_paper(file)):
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
    first = [record for _, record in islice(json_records(read_pieces(path), str(path)), 2)]
    return len(first) == 1 and is_s2orc(first[0])


def _many(path: Path, split: str, reader: RecordReader) -> Iterator[Source]:
    if aligned.is_source(path):
        records = aligned.aligned_records(path, aligned.target_of(path))
    else:
        aliases = [column for columns in reader.names.values() for column in columns]
        records = read_records(path, reader.required, aliases)
    for place, record in records:
        if split and not reader.field("split", record):
            record[reader.names["split"][0]] = split
        yield Source(path, place, record)


def _whole_file(path: Path, data: bytes, record: Record) -> Iterator[Source]:
    """One document, unless it is a set of articles."""
    if not papers.is_paper(path, data):
        text = as_text(data, path)
        fields = story.from_story(text) if story.is_story(text) else {"text": text}
        yield Source(path, "", record | fields)
    elif len(articles := papers.articles_in(path, data)) > 1:
        for number, article in enumerate(articles, 1):
            yield Source(path, "", record | {"id": f"{record['id']}-{number}"}, article)
    else:
        yield Source(path, "", record, data)


def _suffix(path: Path) -> str:
    return uncompressed(path).suffix.lower()


def _start_of(data: bytes) -> str:
    """Enough to see what the file is, in any encoding."""
    return data[:400].replace(b"\0", b"").decode("ascii", "ignore")
