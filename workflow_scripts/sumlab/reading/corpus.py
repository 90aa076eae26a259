"""A user's own corpus, read as a stream."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from multiprocessing import Pool
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sumlab.core.documents import Document, Example
from sumlab.core.errors import InputError, listed, warn
from sumlab.core.fields import NO_FIELDS
from sumlab.reading.columns import UnknownColumn, matching
from sumlab.reading.contents import Repair, Repairs, note_long_sentences
from sumlab.reading.folders import RawDocument, raw_documents_in
from sumlab.reading.ids import distinct_ids
from sumlab.reading.papers import read_paper, read_prose, read_s2orc_record, s2orc
from sumlab.reading.papers.prose import Prose
from sumlab.reading.record_reader import RecordReader
from sumlab.reading.splits import REMEDY, SPLITS, with_eval_settled

if TYPE_CHECKING:
    from sumlab.reading.citing.manuscript import Manuscript

# Workers get this many documents at a time, so that memory does not grow with the corpus.
BATCH = 200


class ParsedDocument(NamedTuple):
    raw: RawDocument  # with the names of its record's fields, but no values
    example: Example
    repairs: list[Repair]
    manuscript: "Manuscript | None" = None  # where citances are to be found


def read_own(
    path: Path,
    reader: RecordReader,
    repairs: Repairs,
    limit: int | None = None,
    workers: int = 1,
    skipped: Counter[str] | None = None,
) -> Iterator[Example]:
    """`skipped` is told, by split, how many records lie past the limit.

    Ids and the split `eval` are final only once all is read; see `with_final_ids_and_splits`.
    """
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    raw_documents = raw_documents_in(path, reader, repairs)
    if limit:
        skipped = Counter() if skipped is None else skipped
        raw_documents = _within(limit, raw_documents, reader, skipped)
    return examples_of(raw_documents, reader, repairs, workers)


def with_final_ids_and_splits(examples: Iterable[Example]) -> list[Example]:
    """A whole corpus in memory, with its final ids and the splits that it names."""
    found = list(examples)
    splits = with_eval_settled([example.split for example in found])
    ids = distinct_ids([example.document.id for example in found], splits)
    for example, name, split in zip(found, ids, splits, strict=True):
        example.document.id, example.split = name, split
    return found


def examples_of(
    raw_documents: Iterable[RawDocument], reader: RecordReader, repairs: Repairs, workers: int = 1
) -> Iterator[Example]:
    seen, fields, kept = _Seen(), set[str](), 0
    parsed = _parsed(enumerate(raw_documents, 1), repairs.root, workers)
    if reader.finds_citances:
        parsed = _with_citances(list(parsed), repairs)
    for raw, example, repaired, _ in parsed:
        fields.update(raw.record, raw.roles)
        repairs.rows += repaired
        is_usable = _is_usable(example, raw, repairs, reader.splits_text)
        seen.add(example, raw.where)
        if is_usable:
            kept += 1
            yield example
    for field, columns in reader.named.items():
        for column in columns:
            if fields and not matching([column], fields):
                raise UnknownColumn(repairs.root, field, column, fields)
    if not kept:
        raise InputError(f"{repairs.root}: holds no document with any text")
    seen.check_all_or_none_have_a_split()


class _Seen:
    """What is remembered of the records so far, to refuse a repeated id or a missing split."""

    def __init__(self) -> None:
        self._by_id: dict[str, list[tuple[str, int, str]]] = {}  # the split, the text, the place
        self._unsplit: dict[str, str] = {}  # by group: the place of a record with references
        self._groups_with_a_split: set[str] = set()

    def add(self, example: Example, where: str) -> None:
        """Each split may number its rows anew, but no record may be in two."""
        name, split, group = example.document.id, example.split, example.document.group
        text = hash(tuple(example.document.sentences)) if any(example.document.sentences) else 0
        for other_split, other_text, place in self._by_id.get(name, ()):
            is_another_split = split and other_split and split != other_split
            if not (name.isdecimal() and is_another_split) or text == other_text != 0:
                raise InputError(f"{where}: the id '{name}' is already used at {place}")
        self._by_id.setdefault(name, []).append((split, text, where))
        if split:
            self._groups_with_a_split.add(group)
        elif example.references:
            self._unsplit.setdefault(group, where)

    def check_all_or_none_have_a_split(self) -> None:
        for group, where in self._unsplit.items():
            if self._groups_with_a_split and not (group and group in self._groups_with_a_split):
                raise InputError(
                    f"{where}: has no split, though other records have, so it could be for "
                    f"training or for testing; {REMEDY}"
                )


def _with_citances(parsed: list[ParsedDocument], repairs: Repairs) -> Iterator[ParsedDocument]:
    from sumlab.reading.citing.citances import citances_among

    papers = [(each, each.manuscript) for each in parsed if each.manuscript]
    found = citances_among([manuscript for _, manuscript in papers])
    repairs.rows += [row for each in parsed if not each.manuscript for row in each.repairs]
    if unread := [each.raw.file.name for each in parsed if not each.manuscript]:
        warn(f"{repairs.root}: these papers could not be read, and are left out: {listed(unread)}")
    if not any(queries for queries, _ in found):
        raise InputError(
            f"{repairs.root}: none of its {len(papers)} papers cites another, so `citances: find` "
            "found nothing"
        )
    for (each, manuscript), (queries, remarks) in zip(papers, found, strict=True):
        each.example.document.queries += queries
        for fault in () if manuscript.entries else manuscript.faults:
            repairs.dropped(each.raw.file, each.raw.place or "its citations", fault.text)
        for remark in remarks:
            repairs.repaired(each.raw.file, each.raw.place, remark)
        yield each


def _within(
    limit: int, raw_documents: Iterable[RawDocument], reader: RecordReader, skipped: Counter[str]
) -> Iterator[RawDocument]:
    seen = Counter[str]()
    for raw in raw_documents:
        split = str(reader.field("split", raw.record) or "")
        seen[split] += 1
        if seen[split] <= limit:
            yield raw
        else:
            skipped[SPLITS.get(split.strip().lower(), "")] += 1


def _parsed(
    numbered: Iterator[tuple[int, RawDocument]], root: Path, workers: int
) -> Iterator[ParsedDocument]:
    parse = partial(_parse, root=root)
    if workers == 1:
        yield from map(parse, numbered)
        return
    with Pool(workers) as pool:
        running: Iterable[ParsedDocument] = ()
        # The workers parse one batch while the last one is stored and the next one is read.
        while batch := list(islice(numbered, BATCH)):
            running, finished = pool.imap(parse, batch, 10), running
            yield from finished
        yield from running


def _parse(numbered: tuple[int, RawDocument], root: Path) -> ParsedDocument:
    number, raw = numbered
    repairs, record, reader, paper = Repairs(root), raw.record, raw.reader, None
    without_values = raw._replace(record=dict.fromkeys(record), paper=None)
    if reader.finds_citances:
        return _parse_with_citations(number, raw, repairs)._replace(raw=without_values)
    if raw.paper is not None:
        paper = read_paper(raw.file, raw.paper, repairs, reader.language, reader.encoding)
    elif _is_in_s2orc(raw):
        paper = read_s2orc_record(record, raw.where, repairs, reader.language)
    return ParsedDocument(without_values, _example(number, raw, paper), repairs.rows)


def _parse_with_citations(number: int, raw: RawDocument, repairs: Repairs) -> ParsedDocument:
    """A paper that cannot be read gets a line and no manuscript, and the others go on."""
    from sumlab.reading.citing.manuscript import Manuscript, from_prose

    prose: Prose | Document | None = None
    try:
        if raw.paper is not None:
            prose = read_prose(raw.file, raw.paper, repairs, raw.reader.encoding)
        elif _is_in_s2orc(raw):
            prose = s2orc.read(raw.record, raw.where)
        paper = from_prose("", prose, raw.file, repairs, raw.reader.language) if prose else None
    except InputError as error:
        repairs.dropped(raw.file, raw.place, str(error).removeprefix(raw.where).lstrip(":, "))
        return ParsedDocument(raw, Example(Document("", [])), repairs.rows)
    example = _example(number, raw, paper.document if paper else None)
    manuscript = replace(paper or Manuscript(raw.file, example.document), document=example.document)
    return ParsedDocument(raw, example, repairs.rows, manuscript)


def _is_in_s2orc(raw: RawDocument) -> bool:
    return s2orc.is_s2orc(raw.record) and not raw.reader.columns_of("text", raw.record)


def _example(number: int, raw: RawDocument, paper: Document | None) -> Example:
    record, reader = raw.record, raw.reader
    example = reader.example(record | {"sentences": []} if paper else record, raw.where, number)
    if paper:
        given = example.document
        example.document = replace(paper, id=given.id, query=given.query, group=given.group)
        example.fields = NO_FIELDS  # the record is the paper itself
    return example


def _is_usable(example: Example, raw: RawDocument, repairs: Repairs, is_split: bool) -> bool:
    name = example.document.id
    if not example.document.sentences:
        repairs.dropped(raw.file, raw.place, f"document '{name}' is empty")
        return False
    if empty := set(range(example.document.sources[-1])).difference(example.document.sources):
        repairs.dropped(raw.file, raw.place, f"source {min(empty)} of '{name}' is empty")
    for reference in list(example.references):
        if not any(character.isalnum() for character in reference.text):
            repairs.dropped(raw.file, raw.place, f"a summary of '{name}' has no word")
            example.references.remove(reference)
    if is_split:
        note_long_sentences(example.document, raw.file, raw.place, repairs)
    return True
