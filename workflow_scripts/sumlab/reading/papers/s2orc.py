"""S2ORC's JSON, as released in 2019 and 2020, as doc2json writes it, and as annotated text."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.documents import Aside
from sumlab.core.errors import InputError
from sumlab.reading.columns import Record
from sumlab.reading.papers import anchors, html
from sumlab.reading.papers.bibliographies import written
from sumlab.reading.papers.entries import Entry, doi_in, from_references, parsed, year_in
from sumlab.reading.papers.prose import Prose
from sumlab.reading.papers.roles import ABSTRACT

_PARSES = ("pdf parse", "grobid parse", "latex parse")
# Where a record has its text with annotations: in the first version, and in the second.
_ANNOTATED = ("content", "body")
_ANNOTATED_ASIDES = {"figurecaption": "caption", "table": "row", "formula": "formula"}


def is_s2orc(record: Record) -> bool:
    has_parse = any(key in record for key in _PARSES)
    return has_parse or isinstance(record.get("body text"), list) or bool(_annotated_part(record))


def _annotated_part(record: Record) -> Record | None:
    parts = (record.get(key) for key in _ANNOTATED)
    return next((part for part in parts if isinstance(part, dict) and "annotations" in part), None)


def read(record: Record, where: str) -> Prose:
    try:
        part = _annotated_part(record)
        prose = _from_annotations(part, record) if part else _from_parse(record, where)
        paragraphs = [(_text(section), _text(text)) for section, text in prose.paragraphs]
        asides = [Aside(kind, _text(text)) for kind, text in prose.asides]
        doi = _doi(record) or _doi(record.get("metadata") or {})
        return Prose(_text(prose.title), paragraphs, asides, entries=prose.entries, doi=doi)
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise InputError(
            f"{where}: not S2ORC JSON, which has a body_text list of {{text, section}}, "
            "or a body or content with text and annotations"
        ) from error


def _from_parse(record: Record, where: str) -> Prose:
    parses = [record[key] for key in _PARSES if record.get(key) and record[key].get("body_text")]
    parse: Any = parses[0] if parses else {}
    body: Any = parse.get("body_text") or record.get("body text", [] if is_s2orc(record) else None)
    metadata = record.get("metadata") or {}
    abstract = parse.get("abstract") or record.get("abstract") or metadata.get("abstract") or []
    parts = [{"text": abstract}] if isinstance(abstract, str) else abstract
    listed = parse.get("bib_entries") or record.get("bib entries") or {}
    places = {name: at for at, name in enumerate(listed)}

    def anchored(part: Record) -> str:
        spans = part.get("cite_spans") or []
        links = ((s.get("start"), s.get("end"), places.get(s.get("ref_id"))) for s in spans)
        return _anchored(part["text"], 0, links)

    paragraphs, asides = [(ABSTRACT, anchored(part)) for part in parts], []
    for part in body:
        if part["text"] == "EQUATION":  # doc2json's stand-in for a displayed formula
            spans = part.get("eq_spans") or []
            asides += [Aside("formula", span.get("raw_str") or "") for span in spans]
        else:
            paragraphs.append((part.get("section") or "", anchored(part)))
    asides += [Aside("heading", part.get("section") or "") for part in body]
    for entry in (parse.get("ref_entries") or record.get("ref entries") or {}).values():
        is_note = entry.get("type_str", entry.get("type")) == "footnote"
        asides.append(Aside("note" if is_note else "caption", entry.get("text") or ""))
        if table := entry.get("html") or entry.get("content"):
            asides += html.table_rows(_text(table), Path(where))
    entries = [_entry(str(number), each) for number, each in enumerate(listed.values(), 1)]
    title = record.get("title") or metadata.get("title") or ""
    return Prose(title, paragraphs, asides, entries=entries)


def _entry(number: str, fields: Record) -> Entry:
    people = (each for each in fields.get("authors") or [] if isinstance(each, dict))
    authors = tuple(_text(person["last"]) for person in people if person.get("last"))
    title, year, venue = (_text(str(fields.get(key) or "")) for key in ("title", "year", "venue"))
    read = parsed(
        number, _text(fields.get("raw_text") or "") or written(authors, year, title, venue)
    )
    return replace(
        read,
        title=title or read.title,
        doi=_doi(fields) or read.doi,
        authors=authors or read.authors,
        year=read.year if read.year.startswith(year) else year_in(year),
    )


def _doi(fields: Record) -> str:
    ids = [fields.get(key) for key in ("doi", "other_ids", "externalids")]
    return doi_in(json.dumps(ids, default=str))


def _anchored(text: str, offset: int, links: Iterable[tuple[Any, Any, int | None]]) -> str:
    """`links` have a start, an end and an entry's place, and `text` starts at `offset`."""
    whole = [link for link in links if all(isinstance(value, int) for value in link)]
    limit = len(text)
    for start, end, target in sorted(whole, reverse=True):
        start, end = start - offset, end - offset
        if target is not None and 0 <= start < end <= limit:
            mark = anchors.opening([target]) + text[start:end] + anchors.CLOSING
            text, limit = text[:start] + mark + text[end:], start
    return text


def _from_annotations(part: Record, record: Record) -> Prose:
    """Each kind of annotation is a list of places in the text, as a string of JSON."""
    text = part["text"] or ""
    annotations = {
        kind.replace("_", ""): json.loads(found) if isinstance(found, str) and found else found
        for kind, found in (part["annotations"] or {}).items()
    }

    def spans(kind: str) -> list[tuple[int, str, str]]:
        found = annotations.get(kind) or []
        return [(int(s["start"]), kind, text[int(s["start"]) : int(s["end"])]) for s in found]

    def first(kind: str) -> str:
        """The second version has the title beside the text, and the first within it."""
        return next((found for _, _, found in spans(kind)), record.get(kind) or "")

    def attribute(span: Record, name: str) -> Any:
        return (span.get("attributes") or {}).get(name)

    listed = annotations.get("bibentry") or []
    places = {attribute(span, "id"): at for at, span in enumerate(listed) if attribute(span, "id")}
    links = [
        (int(span["start"]), int(span["end"]), places.get(attribute(span, "ref_id")))
        for span in annotations.get("bibref") or []
    ]
    abstract, section = first("abstract"), ""
    paragraphs, asides = [(ABSTRACT, abstract)], []
    for start, kind, found in sorted(spans("sectionheader") + spans("paragraph")):
        if kind == "sectionheader":
            section = found
            asides.append(Aside("heading", found))
        elif found != abstract:
            paragraphs.append((section, _anchored(found, start, links)))
    if not spans("paragraph") and not abstract:
        paragraphs.append(("", text))
    for name, kind in _ANNOTATED_ASIDES.items():
        for _, _, found in spans(name):
            asides += [
                Aside(kind, row) for row in (found.split("\n") if kind == "row" else [found])
            ]
    entries = from_references([_text(found) for _, _, found in spans("bibentry")])
    return Prose(first("title"), paragraphs, asides, entries=entries)


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()
