"""One paper and its citances, in the forms that a user is likely to have them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document, Query
from sumlab.core.errors import InputError
from sumlab.formats.citances import read_citances
from sumlab.formats.contents import Repairs, check_length
from sumlab.formats.records import SUFFIXES, json_records, read_records
from sumlab.formats.scisumm_xml import parse_xml, read_paper, without_markup
from sumlab.text.files import read_text
from sumlab.text.sentences import split_sentences

MAX_CITANCES = 2_000
CITANCE_COLUMNS = (
    "citation text clean",
    "citation text",
    "citance",
    "text",
    "clean text",
    "raw text",
)
_HEADING = re.compile(
    r"#+ .{1,80}|\d\d?(\.\d+)*\.? +[A-Z][^\s.!?]*( [^\s.!?]+){0,4}"
    r"|(?i:abstract|introduction|related work|methods?|results|discussion|conclusions?):?"
)

Paragraphs = Iterable[tuple[str, str]]  # each with the title of its section


def read_single_paper(path: Path, repairs: Repairs, language: str) -> Document:
    """CL-SciSumm XML, GROBID TEI, S2ORC JSON or plain text."""
    text = read_text(path)
    if text.startswith("%PDF"):
        raise InputError(f"{path}: a PDF; turn it into TEI with GROBID, or into text, first")
    document: Document | None
    if re.search(r"<(\w+:)?TEI[\s>]", text[:2000]):
        document = _document(path, *_tei(text), language)
    elif re.search(r"<S\s+sid", text):
        document = read_paper(path, repairs)
    elif path.suffix.lower() in (".json", ".jsonl"):
        document = _document(path, *_s2orc(text, path), language)
    elif path.suffix.lower() == ".xml":
        raise InputError(f"{path}: neither GROBID TEI nor CL-SciSumm XML")
    else:
        document = _document(path, "", _plain(text), language)
    if document is None or not document.sentences:
        raise InputError(f"{path}: found no sentence")
    return document


def read_single_citances(path: Path, repairs: Repairs) -> list[Query]:
    """One a line, a table or JSON Lines with a text column, or a CL-SciSumm annotation file."""
    found = []
    if path.suffix.lower() in SUFFIXES:
        for place, record in read_records(path, CITANCE_COLUMNS):
            if not any(column in record for column in CITANCE_COLUMNS):
                raise InputError(
                    f"{path}, {place}: no 'text' or 'citance' field among {', '.join(record)}"
                )
            text = next((record[column] for column in CITANCE_COLUMNS if record.get(column)), "")
            name = record.get("id", record.get("citance number", ""))
            marker = record.get("marker") or record.get("citation marker") or ""
            if cleaned := " ".join(without_markup(str(text)).split()):
                found.append((str(name), cleaned, str(marker)))
            else:
                repairs.dropped(path, place, "empty citance")
    elif re.match(r"\s*Cita\w+ Number:", text := read_text(path)):
        found = [
            (c.query.number, c.query.text, c.query.marker) for c in read_citances(path, repairs)
        ]
    else:
        found = [("", line.strip(), "") for line in text.split("\n") if line.strip()]
    if not 0 < len(found) <= MAX_CITANCES:
        raise InputError(
            f"{path}: holds {len(found)} citances; 1 to {MAX_CITANCES:,} can be linked"
        )
    return [
        Query(str(number), text, marker=marker, number=name or str(number))
        for number, (name, text, marker) in enumerate(found, 1)
    ]


def _document(path: Path, title: str, paragraphs: Paragraphs, language: str) -> Document:
    paragraphs = list(paragraphs)
    check_length(str(path), sum(len(text) for _, text in paragraphs))
    rows = [(title, "", "title")] if title else []
    for section, text in paragraphs:
        kind = "abstract" if section.lower().strip("#: ") == "abstract" else "body"
        rows += [(sentence, section, kind) for sentence in split_sentences(text, language)]
    check_length(str(path), 0, len(rows))
    sentences, sections, kinds = ([row[k] for row in rows] for k in range(3))
    return Document(path.stem, sentences, title, sections=sections, kinds=kinds)


def _tei(text: str) -> tuple[str, Paragraphs]:
    def content(element: Any) -> str:
        if element is None:
            return ""
        # GROBID may mark sentences, with no space between them.
        parts = element.findall("{*}s") or [element]
        return "\n\n".join(" ".join("".join(part.itertext()).split()) for part in parts)

    root, _ = parse_xml(text.lstrip())
    if root is None:
        return "", []
    paragraphs = [("Abstract", content(p)) for p in root.iterfind(".//{*}abstract//{*}p")]
    for p in root.iterfind(".//{*}body//{*}p"):
        if next(p.iterancestors("{*}figure", "{*}note"), None) is None:
            paragraphs.append((content(p.getparent().find("{*}head")), content(p)))
    return content(root.find(".//{*}titleStmt/{*}title")), paragraphs


def _s2orc(text: str, path: Path) -> tuple[str, Paragraphs]:
    records = [record for _, record in json_records(text, str(path))]
    if len(records) != 1:
        raise InputError(f"{path}: holds {len(records)} papers, not one")
    paper = records[0]
    parse = (
        paper.get("pdf parse") or paper.get("latex parse") or {"body_text": paper.get("body text")}
    )
    try:
        abstract = parse.get("abstract") or paper.get("abstract") or []
        abstract = [abstract] if isinstance(abstract, str) else [part["text"] for part in abstract]
        body = [(part.get("section") or "", part["text"]) for part in parse["body_text"]]
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path}: not S2ORC JSON, which has a body_text list of {{text, section}}"
        ) from error
    return str(paper.get("title") or ""), [("Abstract", part) for part in abstract] + body


def _plain(text: str) -> Iterator[tuple[str, str]]:
    section, lines = "", list[str]()
    rows = [line.strip() for line in text.split("\n")]
    for before, line, after in zip(["", *rows], rows, [*rows[1:], ""], strict=False):
        # A wrapped line or a list item can look like a heading, but not stand like one.
        stands_alone = (
            not after[:1].islower()
            and not re.match(r"\d+\. ", before)
            and not re.match(r"\d+\. ", after)
        )
        if stands_alone and not before.endswith((",", ":")) and _HEADING.fullmatch(line):
            yield section, "\n".join(lines)
            section, lines = line, []
        else:
            lines.append(line)
    yield section, "\n".join(lines)
