"""From one record, in any of the layouts that we know, to an example."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from sumlab.core.documents import Document, Example, Reference, RowNumber
from sumlab.core.errors import InputError, listed, unknown
from sumlab.core.fields import NO_FIELDS, Fields
from sumlab.reading.columns import Columns, Record, matching, named_columns, option_for
from sumlab.reading.contents import check_length
from sumlab.reading.delimited import plain_name
from sumlab.reading.ids import IDS, as_id
from sumlab.reading.layouts import arxiv, bertsum
from sumlab.reading.recognition import (
    FirstRecords,
    matched_by_chance,
    not_the_references,
    not_the_text,
)
from sumlab.reading.records import encodable, texts
from sumlab.reading.sources import join_sources, text_key
from sumlab.reading.splits import SPLITS
from sumlab.text.language import single_spaced
from sumlab.text.sentence_marks import (
    document_in_lines,
    document_with_line_breaks,
    in_lines,
    with_line_breaks,
)

# The names that each field goes by where `columns` does not map it.
COLUMNS = {
    "id": IDS,
    "text": ("sentences", "text", "article", "document", "source"),
    "summaries": ("summaries", "summary", "target", "highlights", "abstract"),
    "split": ("split",),
    "title": ("title",),
    "query": ("query", "question"),
    "sources": ("sources",),
    "group": ("group",),
}
_BODIES = ("text", "sources")
# A list under one of these names is surely one of references.
_SEVERAL_REFERENCES = ("summaries", "target", "references")
_LAYOUTS = ((arxiv.is_arxiv, arxiv.from_arxiv), (bertsum.is_bertsum, bertsum.from_bertsum))
# The columns in which those layouts hold a text or its reference.
_OF_LAYOUTS = (
    "article text", "abstract text", "sections", "section names", "src", "tgt", "src txt",
    "tgt txt", "sentence sections", "reference sentences", "",
)  # fmt: skip
# For a text that comes again with each of its queries.
_in_lines_once = lru_cache(256)(document_in_lines)


@dataclass(frozen=True)
class RecordReader:
    columns: Columns = field(default_factory=dict)
    language: str = "en"
    summary_lists: str | None = None  # whether a list holds `references` or one's `sentences`
    sentence_breaks: str = "detect"  # for references
    encoding: str | None = None
    finds_citances: bool = False  # those of each paper, in the others
    is_gold: bool = False  # a record needs references, and may lack its text
    gold_columns: Sequence[str] = ()  # they may stand in for references, as `facts` does
    splits_text: bool = True  # otherwise a document is one long sentence, which saves time
    # By field: the columns that have one of its names, but hold something else in this table.
    passed_over: Mapping[str, Collection[str]] = field(default_factory=dict)

    @cached_property
    def named(self) -> dict[str, tuple[str, ...]]:
        """The columns that the user named."""
        return named_columns(self.columns, COLUMNS)

    @cached_property
    def names(self) -> dict[str, tuple[str, ...]]:
        names = dict(COLUMNS)
        if self.is_gold:  # in any other corpus, `references` may be a bibliography
            names["summaries"] = ("references", "reference", *names["summaries"])
        return names | self.named

    @property
    def required(self) -> tuple[str, ...]:
        """A table has one of these columns."""
        if self.is_gold:
            return (*self.names["summaries"], *map(plain_name, self.gold_columns))
        return self.named.get("sources") or (*self.names["text"], "sources")

    def for_table(self, sample: FirstRecords) -> "RecordReader":
        """A reader that knows which of this table's columns hold the texts and the references."""
        columns = {name: matching(names, sample.columns) for name, names in self.names.items()}
        chosen = {
            column
            for name in self.named
            for column in columns[name]
            if name not in _BODIES or column in self.named[name]
        }
        passed_over = {
            name: matched_by_chance(sample, [c for c in columns[name] if c not in self.named[name]])
            for name in self.named.keys() & {*_BODIES, "summaries"}
        }
        summaries = [*columns["summaries"], *filter(self._is_numbered_summary, sample.columns)]
        if self.named.keys().isdisjoint(_BODIES):
            others = [c for name in COLUMNS if name not in _BODIES for c in columns[name]]
            usual = (*COLUMNS["text"], *COLUMNS["sources"])
            not_texts = not_the_text(sample, usual, {*chosen, *others, *summaries}, self.is_gold)
            passed_over |= dict.fromkeys(_BODIES, not_texts)
        if "summaries" in self.named:
            passed_over["summaries"] |= set(filter(sample.holds_numbers, summaries)) - chosen
        else:
            has_text = any(set(columns[name]) - passed_over.get(name, set()) for name in _BODIES)
            usual_summaries = list(dict.fromkeys([*self.names["summaries"], *summaries]))
            passed_over["summaries"] = not_the_references(sample, usual_summaries, chosen, has_text)
        return replace(self, passed_over=passed_over)

    def columns_of(self, name: str, record: Record) -> list[str]:
        """All that `columns` gives, or else the first of the usual names.

        Only a null defers to the next name: an empty `text` does not make `source` the text.
        """
        found = [column for column in self._matching(name, record) if record[column] is not None]
        return found if name in self.columns else found[:1]

    def _matching(self, name: str, record: Record) -> list[str]:
        """A pattern for the document leaves out other fields' columns, above all the references."""
        passed_over = self.passed_over.get(name, ())
        found = [c for c in matching(self.names[name], record) if c not in passed_over]
        if name not in _BODIES or name not in self.columns:
            return found
        taken = self._summary_columns(record)
        taken += [c for other in COLUMNS.keys() - _BODIES for c in self.columns_of(other, record)]
        return [column for column in found if column in self.names[name] or column not in taken]

    def _summary_columns(self, record: Record) -> list[str]:
        passed_over = self.passed_over.get("summaries", ())
        numbered = [c for c in filter(self._is_numbered_summary, record) if c not in passed_over]
        return list(dict.fromkeys([*self.columns_of("summaries", record), *numbered]))

    @cached_property
    def _is_numbered_summary(self) -> Callable[[str], object]:
        """A spreadsheet holds further references in columns such as `summary 2`."""
        names = "|".join(map(re.escape, self.names["summaries"]))
        return re.compile(rf"(?:{names})(?<!\d)[ .-]?\d+").fullmatch

    def field(self, name: str, record: Record) -> object:
        """Several columns are joined: a text's as paragraphs, and an id's with hyphens."""
        values = [record[c] for c in self.columns_of(name, record) if record[c] not in ("", [])]
        if len(values) < 2:
            return values[0] if values else None
        if name == "id":
            return "-".join(as_id(value, name) for value in values)
        if name != "text":
            return " ".join(map(str, values))
        return "\n\n".join(text for value in values for text in texts(value, name))

    def example(self, record: Record, where: str, number: int) -> Example:
        """`number` is the id of a record that has none."""
        for matches, convert in _LAYOUTS:
            if matches(record) and self.columns_of("text", record) in (
                [],
                ["article text"],
                ["src"],
            ):
                return replace(self, columns=self._all_but_the_texts())._read(
                    convert(record), where, number
                )
        return self._read(record, where, number)

    def _all_but_the_texts(self) -> Columns:
        return {name: c for name, c in self.columns.items() if name not in ("text", "summaries")}

    def _read(self, record: Record, where: str, number: int) -> Example:
        split = str(self.field("split", record) or "").strip().lower()
        if split and split not in SPLITS:
            raise InputError(f"{where}: {unknown('split', split, SPLITS)}")
        name = self.field("id", record)
        document = self._document(record, where)
        document.id = RowNumber(number) if name is None else as_id(name, where)
        summaries = self._summaries(record, where)
        references = [Reference(text, annotator=f"{n:02}") for n, text in enumerate(summaries, 1)]
        return Example(document, [], references, SPLITS.get(split, ""), self._other_columns(record))

    def _other_columns(self, record: Record) -> Fields:
        used = [column for name in COLUMNS for column in self.columns_of(name, record)]
        others = record.keys() - {*used, *self._summary_columns(record), *_OF_LAYOUTS}
        return Fields({c: record[c] for c in record if c in others}) if others else NO_FIELDS

    def _document(self, record: Record, where: str) -> Document:
        has_query = bool(matching(self.names["query"], record))
        has_text = bool(self._matching("text", record))
        if self._matching("sources", record) and (
            "sources" in self.columns or not self.field("text", record)
        ):
            document = join_sources(
                where,
                [
                    Document("", self._sentences(text, where))
                    for text in self._sources(record, where)
                ],
            )
        elif has_text:
            body = self.field("text", record)
            is_in_lines = record.get("sentences") == body
            document = Document("", self._sentences(body, where, is_in_lines, is_shared=has_query))
        elif self.is_gold:
            document = Document("", [""])
        else:
            raise InputError(
                f"{where}: no {' or '.join(map(repr, self.names['text'][:2]))} field among "
                f"{listed(record)}; name the right one with {option_for('text')}"
            )
        sections, group = record.get("sentence sections"), self.field("group", record)
        if isinstance(sections, list) and len(sections) == len(document.sentences):
            document.sections = list(map(encodable, sections))
        if group is None and has_query and any(document.sentences):
            group = text_key(tuple(document.sentences))
        title, query = (self.field(name, record) or "" for name in ("title", "query"))
        query = encodable(" ".join(map(str, query)) if isinstance(query, list) else query)
        group = "" if group is None else as_id(group, where)
        return replace(document, title=encodable(title), query=" ".join(query.split()), group=group)

    def _sources(self, record: Record, where: str) -> list[object]:
        """Each is a text, or a list of its sentences."""
        found: list[object] = []
        for column in self._matching("sources", record):
            cell = record[column]
            found += cell if isinstance(cell, list) else texts(cell, where) or [None]
        return found

    def _sentences(
        self, body: object, where: str, is_in_lines: bool = False, is_shared: bool = False
    ) -> list[str]:
        parts = texts(body, where)
        if not self.splits_text:
            return [" ".join(parts)] if any(map(str.strip, parts)) else []
        check_length(where, sum(map(len, parts)))
        is_one_text = isinstance(body, str) and parts == [encodable(body)]
        if is_one_text and is_in_lines:
            parts = document_with_line_breaks(parts[0]).split("\n")
        elif is_one_text:
            cut = _in_lines_once if is_shared else document_in_lines
            parts = cut(parts[0], self.language).split("\n")
        else:
            parts = [document_with_line_breaks(part, " ") for part in parts]
        sentences = list(map(single_spaced, parts))
        check_length(where, 0, len(sentences))
        # A blank among given sentences stays, so that indices are those of the user's list.
        return sentences if any(sentences) else []

    def _summaries(self, record: Record, where: str) -> list[str]:
        if record.get("reference sentences"):
            return [_as_one(texts(record["reference sentences"], where))]
        summaries = []
        for column in self._summary_columns(record):
            cell = record[column] or None
            if isinstance(cell, list) and all(isinstance(item, list) for item in cell):
                summaries += [_as_one(texts(item, where)) for item in cell]
                continue
            items = texts(cell, where)
            if len(items) > 1 and self.summary_lists == "sentences":
                summaries.append(_as_one(items))
                continue
            if len(items) > 1 and not self.summary_lists and column not in _SEVERAL_REFERENCES:
                raise InputError(
                    f"{where}: the list under '{column}' could hold several references, or the "
                    "sentences of one; set `summary_lists`, or --summary-lists, to `references` "
                    "or `sentences`"
                )
            summaries += [in_lines(item, self.language, self.sentence_breaks) for item in items]
        return summaries


def _as_one(sentences: list[str]) -> str:
    lines = (line for text in sentences for line in with_line_breaks(text).split("\n"))
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())
