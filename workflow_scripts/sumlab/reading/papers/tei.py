"""TEI, the XML that GROBID makes of a PDF."""

from pathlib import Path
from typing import Any

from lxml import etree

from sumlab.core.documents import Aside
from sumlab.reading.papers import bibliographies, tex
from sumlab.reading.papers.entries import doi_in
from sumlab.reading.papers.markup import (
    BREAK,
    parse_whole_xml,
    put_text,
    rows_in,
    spaced_text,
    text_of,
    write_out_formulas,
    write_out_scripts,
)
from sumlab.reading.papers.prose import Prose
from sumlab.reading.papers.roles import ABSTRACT

_SCRIPTS = {"superscript": "sup", "sup": "sup", "subscript": "sub", "sub": "sub"}
_PARAGRAPHS = ("{*}p", "{*}item")


def read(text: str, path: Path) -> Prose:
    root = parse_whole_xml(text, path)
    entries = bibliographies.of_tei(root)
    _simplify(root)
    asides = [aside for part in root.iterfind(".//{*}body") for aside in _asides(part)]
    etree.strip_elements(root, "{*}figure", "{*}note", "{*}table", with_tail=False)
    paragraphs = [
        (ABSTRACT, text_of(p)) for part in root.iter("{*}abstract") for p in _paragraphs(part)
    ]
    paragraphs += [
        (_section_of(p), text_of(p)) for part in root.iter("{*}body") for p in _paragraphs(part)
    ]
    title = text_of(root.find(".//{*}titleStmt/{*}title"))
    doi = doi_in(text_of(root.find(".//{*}sourceDesc//{*}idno[@type='DOI']")))
    authors = " ".join(map(text_of, root.iterfind(".//{*}sourceDesc//{*}surname")))
    return Prose(title, paragraphs, asides, entries=entries, doi=doi, front=authors)


def _simplify(root: Any) -> None:
    for mark in root.findall(".//{*}ref[@type='foot']"):
        put_text(mark, "")
    write_out_formulas(root)
    for formula in root.iter("{*}formula"):
        if "tex" in formula.get("notation", "").lower():
            put_text(formula, tex.as_line(text_of(formula)))
    for styled in root.findall(".//{*}hi"):
        styles = styled.get("rend", "").split()
        styled.tag = next((_SCRIPTS[style] for style in styles if style in _SCRIPTS), styled.tag)
    write_out_scripts(root)
    for line_break in root.iter("{*}lb"):
        line_break.text = "" if line_break.get("break") == "no" else " "
    # GROBID may mark sentences, with no space between them.
    for part in root.iter("{*}s", "{*}item"):
        part.text, part.tail = BREAK + (part.text or ""), BREAK + (part.tail or "")


def _asides(body: Any) -> list[Aside]:
    asides = [Aside("heading", text_of(head)) for head in body.iterfind(".//{*}div/{*}head")]
    for figure in body.iter("{*}figure"):
        parts = (text_of(figure.find(f"{{*}}{tag}")) for tag in ("head", "figDesc"))
        asides.append(Aside("caption", " ".join(parts)))
    asides += rows_in(body)
    asides += [Aside("note", spaced_text(note)) for note in body.iter("{*}note")]
    formulas = body.iterfind(".//{*}div/{*}formula")
    return asides + [Aside("formula", spaced_text(formula)) for formula in formulas]


def _paragraphs(element: Any) -> list[Any]:
    found = element.iter(*_PARAGRAPHS)
    return [each for each in found if next(each.iterancestors(*_PARAGRAPHS), None) is None]


def _section_of(paragraph: Any) -> str:
    section = next(paragraph.iterancestors("{*}div"), paragraph.getparent())
    return text_of(section.find("{*}head"))
