"""What a user's file or folder holds: records, and papers that are yet to be read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from sumlab.core.errors import InputError
from sumlab.reading import papers
from sumlab.reading.columns import Record, matching, with_nested, with_roots
from sumlab.reading.contents import Repairs
from sumlab.reading.files import as_text, read_bytes, read_pieces, read_text, uncompressed
from sumlab.reading.ids import path_key
from sumlab.reading.layouts import aligned_lines, story
from sumlab.reading.layouts.paired_files import SUMMARY_FILE, FilePairing
from sumlab.reading.left_out import UNREAD, check_no_document_is_lost
from sumlab.reading.papers.s2orc import is_s2orc
from sumlab.reading.recognition import SAMPLE, FirstRecords
from sumlab.reading.record_reader import RecordReader
from sumlab.reading.records import (
    SUFFIXES,
    bytes_start_as_json,
    is_table,
    json_records,
    read_records,
)
from sumlab.reading.splits import SPLITS, split_in_name, splits_in_folder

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


class RawDocument(NamedTuple):
    """A record or a paper's file as it was found, before its text is cut into sentences."""

    file: Path
    place: str
    record: Record
    reader: RecordReader  # it knows this table's columns
    paper: bytes | None = None  # a whole file, whose text the record lacks
    roles: Sequence[str] = ()  # the folders or files that stand for columns

    @property
    def where(self) -> str:
        return f"{self.file}, {self.place}" if self.place else str(self.file)


def raw_documents_in(path: Path, reader: RecordReader, repairs: Repairs) -> Iterator[RawDocument]:
    if path.is_dir():
        yield from _raw_documents_in_folder(path, reader, repairs)
    elif aligned_lines.is_target(path):
        raise InputError(f"{path}: holds summaries; name the source file beside it")
    elif not path.is_file():
        yield from raw_documents_in_bytes(path, read_bytes(path), reader)
    else:
        beside = [*path.parent.iterdir()] if aligned_lines.is_source(path) else []
        target = aligned_lines.targets_among(beside).get(path)
        if _holds_many(path, target, reader.encoding):
            # A lone table is split anew, unless it is for testing.
            split = split_in_name(path.name)
            split = split if split == "test" or aligned_lines.is_source(path) else ""
            yield from _many(path, target, split, reader)
        else:
            yield from raw_documents_in_bytes(path, read_bytes(path), reader)


def raw_documents_in_bytes(name: Path, data: bytes, reader: RecordReader) -> Iterator[RawDocument]:
    """For what can be read only once: a pipe, or standard input."""
    if bytes_start_as_json(data):
        records = json_records(as_text(data, name, reader.encoding), str(name))
        yield from raw_documents_in_table(name, records, reader)
    else:
        yield from _whole_file(name, data, {"id": papers.paper_id(name)}, reader)


def raw_documents_in_table(
    name: Path, records: Iterable[tuple[str, Record]], reader: RecordReader
) -> Iterator[RawDocument]:
    named = [column for columns in reader.named.values() for column in columns]
    nested = ((place, with_nested(record, named)) for place, record in records)
    first = list(islice(nested, SAMPLE))
    where = f"{name}, {first[0][0]}" if first else name
    reader = reader.for_table(FirstRecords([record for _, record in first], where))
    return (RawDocument(name, place, record, reader) for place, record in chain(first, nested))


def _raw_documents_in_folder(
    folder: Path, reader: RecordReader, repairs: Repairs
) -> Iterator[RawDocument]:
    files = sorted((path for path in folder.rglob("*") if path.is_file()), key=path_key)
    files = [f for f in files if not any(p.startswith(".") for p in f.relative_to(folder).parts)]
    summaries = [file for file in files if SUMMARY_FILE.fullmatch(uncompressed(file).name)]
    files = [file for file in files if not SUMMARY_FILE.fullmatch(uncompressed(file).name)]
    with_data = [file for file in files if not _NO_DATA.fullmatch(file.name)]
    target_of = aligned_lines.targets_among(with_data)
    targets = set(target_of.values())
    tables = {
        file
        for file in with_data
        if _holds_many(file, target_of.get(file), reader.encoding)
        and not _holds_settings(file, reader)
    }
    pairing = FilePairing(folder, {} if tables else reader.named)
    others = [file for file in with_data if file not in tables and file not in targets]
    singles = _single_documents(others, bool(tables), reader.encoding)
    singles |= {f for f in others if _suffix(f) not in _SINGLE_DOCUMENTS and pairing.is_named(f)}
    documents = pairing.documents([file for file in others if file in singles], summaries)
    splits = splits_in_folder(folder, [file for file in files if file in tables], [*documents])
    references = {file for paired in documents.values() for file in paired.summaries}
    texts = {*documents, *references}
    left_out = [
        file
        for file in others
        if file not in texts and pairing.may_need(file) and _is_a_document(file, reader.encoding)
    ]
    table_splits = {splits[file] for file in tables}
    check_no_document_is_lost(folder, left_out, texts, table_splits, reader.encoding)
    for file in files:
        if file in tables:
            yield from _many(file, target_of.get(file), splits[file], reader)
        elif paired := documents.get(file):
            record: Record = {"id": paired.id, "split": splits[file]}
            if paired.summaries:
                record["summaries"] = [read_text(f, reader.encoding) for f in paired.summaries]
            for raw in _whole_file(file, read_bytes(file), record, reader):
                yield raw._replace(roles=paired.roles)
        elif aligned_lines.is_target(file) and file not in targets:
            raise InputError(f"{file}: no source file lies beside these summaries")
        elif file not in targets and file not in references:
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
    records = list(read_records(path, names, encoding=reader.encoding))
    is_one_object = [place[:4] for place, _ in records] == ["line"]
    return (
        is_one_object
        and not matching(with_roots(names), records[0][1])
        and not is_s2orc(records[0][1])
    )


def _single_documents(files: list[Path], beside_tables: bool, encoding: str | None) -> set[Path]:
    """Beside tables, a PDF or a Markdown file may be about the corpus, and so is never read."""
    kinds = _SINGLE_DOCUMENTS[:2] if beside_tables else (*_SINGLE_DOCUMENTS, ".json")
    chosen: dict[Path, Path] = {}
    for kind in kinds:
        for file in files:
            if _suffix(file) == kind and (kind != ".json" or is_one_paper(file, encoding)):
                chosen.setdefault(file.with_name(papers.paper_id(file)), file)
    return set(chosen.values())


def _is_a_document(path: Path, encoding: str | None) -> bool:
    """In any format, read or not."""
    if _suffix(path) == ".json":
        return is_one_paper(path, encoding)
    return _suffix(path) in (*_SINGLE_DOCUMENTS, *UNREAD)


def _holds_many(path: Path, target: Path | None, encoding: str | None) -> bool:
    if aligned_lines.is_source(path):
        # `a.source.txt` without a target is one text.
        return _suffix(path) != ".txt" or target is not None
    if _suffix(path) == ".json":
        return not is_one_paper(path, encoding)
    return _suffix(path) in (*SUFFIXES, ".txt", "") and is_table(path)


def is_one_paper(path: Path, encoding: str | None) -> bool:
    try:
        first = list(islice(json_records(read_pieces(path, encoding), str(path)), 2))
    except InputError:  # the reader of tables has the last word
        return False
    return len(first) == 1 and is_s2orc(first[0][1])


def _many(
    path: Path, target: Path | None, split: str, reader: RecordReader
) -> Iterator[RawDocument]:
    if aligned_lines.is_source(path):
        records = aligned_lines.aligned_records(path, target, reader.encoding)
    else:
        aliases = [column for columns in reader.names.values() for column in columns]
        bare = "summary" if reader.is_gold else ""
        records = read_records(path, reader.required, aliases, reader.encoding, bare=bare)
    for raw in raw_documents_in_table(path, records, reader):
        own = str(reader.field("split", raw.record) or "").strip().lower()
        contradicts = split == "test" and SPLITS.get(own) in ("train", "validation")
        if split and not own:
            raw.record[reader.names["split"][0]] = split
        elif contradicts and "split" not in reader.columns:
            raise InputError(
                f"{raw.where}: its split is {own}, but its file's name says test; rename the "
                "file, or trust the field with `columns: {split: split}` or --column split=split"
            )
        yield raw


def _whole_file(
    path: Path, data: bytes, record: Record, reader: RecordReader
) -> Iterator[RawDocument]:
    """One document, unless it is a set of articles."""
    # Its record has our names for its fields, whatever `columns` says.
    reader = replace(reader, columns={}, summary_lists=None)
    if not papers.is_paper(path, data, reader.encoding):
        text = as_text(data, path, reader.encoding)
        fields = story.from_story(text) if story.is_story(text) else {"text": text}
        yield RawDocument(path, "", record | fields, reader)
    elif len(articles := papers.articles_in(path, data, reader.encoding)) > 1:
        for number, article in enumerate(articles, 1):
            yield RawDocument(
                path, "", record | {"id": f"{record['id']}-{number}"}, reader, article
            )
    else:
        yield RawDocument(path, "", record, reader, data)


def _suffix(path: Path) -> str:
    return uncompressed(path).suffix.lower()
