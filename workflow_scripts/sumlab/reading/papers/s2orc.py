"""S2ORC's JSON, as released in 2019 and 2020, as doc2json writes it, and as annotated text."""

import json
from pathlib import Path
from typing import Any

from sumlab.core.documents import Aside
from sumlab.core.errors import InputError
from sumlab.reading.columns import Record
from sumlab.reading.papers import html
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
        return Prose(_text(prose.title), paragraphs, asides)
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
    paragraphs, asides = [(ABSTRACT, part["text"]) for part in parts], []
    for part in body:
        if part["text"] == "EQUATION":  # doc2json's stand-in for a displayed formula
            spans = part.get("eq_spans") or []
            asides += [Aside("formula", span.get("raw_str") or "") for span in spans]
        else:
            paragraphs.append((part.get("section") or "", part["text"]))
    asides += [Aside("heading", part.get("section") or "") for part in body]
    for entry in (parse.get("ref_entries") or record.get("ref entries") or {}).values():
        is_note = entry.get("type_str", entry.get("type")) == "footnote"
        asides.append(Aside("note" if is_note else "caption", entry.get("text") or ""))
        if table := entry.get("html") or entry.get("content"):
            asides += html.table_rows(_text(table), Path(where))
    return Prose(record.get("title") or metadata.get("title") or "", paragraphs, asides)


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

    abstract, section = first("abstract"), ""
    paragraphs, asides = [(ABSTRACT, abstract)], []
    for _, kind, found in sorted(spans("sectionheader") + spans("paragraph")):
        if kind == "sectionheader":
            section = found
            asides.append(Aside("heading", found))
        elif found != abstract:
            paragraphs.append((section, found))
    if not spans("paragraph") and not abstract:
        paragraphs.append(("", text))
    for name, kind in _ANNOTATED_ASIDES.items():
        for _, _, found in spans(name):
            asides += [
                Aside(kind, row) for row in (found.split("\n") if kind == "row" else [found])
            ]
    return Prose(first("title"), paragraphs, asides)


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()
