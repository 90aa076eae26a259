"""JATS, as PubMed Central's `.nxml` files have it."""

from pathlib import Path
from typing import Any

from lxml import etree

from sumlab.core.documents import Aside
from sumlab.core.errors import InputError
from sumlab.reading.papers import bibliographies, tex
from sumlab.reading.papers.entries import doi_in
from sumlab.reading.papers.markup import (
    BREAK,
    UNREAD_FORMULA,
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

_NO_PROSE = (
    "fig", "fig-group", "table-wrap", "table", "array", "fn", "supplementary-material", "media",
    "label", "caption", "title", "alt-text", "long-desc",
)  # fmt: skip


def articles(text: str, path: Path) -> list[bytes]:
    """Each starts with the mark of its encoding, which need not be that of the set."""
    found = parse_whole_xml(text, path).iterfind("{*}article")
    return [etree.tostring(each, encoding="unicode").encode("utf-8-sig") for each in found]


def read(text: str, path: Path) -> Prose:
    root = parse_whole_xml(text, path)
    if (count := len(root.findall("{*}article"))) > 1:
        raise InputError(f"{path}: holds {count} papers, not one")
    etree.strip_elements(root, "{*}sub-article", with_tail=False)
    entries = bibliographies.of_jats(root)
    etree.strip_elements(root, "{*}ref-list", with_tail=False)
    formulas = _simplify(root)
    asides = _asides(root) + formulas
    sections = {p: _section_of(p) for p in root.iter("{*}p")}
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _NO_PROSE), with_tail=False)
    for inner in root.iterfind(".//{*}p//{*}p"):
        inner.text, inner.tail = BREAK + (inner.text or ""), BREAK + (inner.tail or "")
    # Further abstracts, such as a graphical one, have a type.
    abstracts = sorted(
        root.iterfind(".//{*}front//{*}abstract"), key=lambda a: "abstract-type" in a.attrib
    )
    paragraphs = [
        (ABSTRACT, text_of(p)) for abstract in abstracts[:1] for p in _paragraphs(abstract)
    ]
    for body in root.findall(".//{*}body")[:1]:
        paragraphs += [(sections[p], text_of(p)) for p in _paragraphs(body)]
    title = text_of(root.find(".//{*}title-group/{*}article-title"))
    doi = doi_in(text_of(root.find(".//{*}article-id[@pub-id-type='doi']")))
    authors = " ".join(map(text_of, root.iterfind(".//{*}contrib//{*}surname")))
    return Prose(title, paragraphs, asides, entries=entries, doi=doi, front=authors)


def _simplify(root: Any) -> list[Aside]:
    """Turns formulas and scripts into text, and takes out the marks of citations and notes. Returns
    the displayed formulas, which it takes out too."""
    write_out_formulas(root)
    for mark in root.xpath("//sup[xref] | //xref/sup | //xref[@ref-type='fn']"):
        put_text(mark, "")
    write_out_scripts(root)
    for line_break in root.iter("{*}break"):
        line_break.text = " "
    for item in root.iter("{*}def-item"):
        term, definition = item.find("{*}term"), item.find("{*}def/{*}p")
        if term is not None and definition is not None:
            definition.text = f"{text_of(term)}: {definition.text or ''}"
            put_text(term, "")
    displayed = []
    for formula in list(root.iter("{*}inline-formula", "{*}disp-formula")):
        if formula.tag.endswith("inline-formula"):
            put_text(formula, _formula(formula) or UNREAD_FORMULA)
        else:
            displayed.append(Aside("formula", _formula(formula)))
            put_text(formula, BREAK)
    for source in root.iter("{*}tex-math"):
        put_text(source, tex.as_line(source.text or ""))
    return displayed


def _formula(element: Any) -> str:
    """A formula may be given as MathML, as TeX and as a picture, all at once."""
    etree.strip_elements(element, "{*}label", with_tail=False)
    sources = element.findall(".//{*}tex-math")
    for source in sources:
        source.text = tex.as_line(source.text or "") if element.find(".//math") is None else ""
    return text_of(element)


def _asides(root: Any) -> list[Aside]:
    asides = [Aside("heading", text_of(title)) for title in root.iterfind(".//{*}sec/{*}title")]
    for caption in root.iter("{*}caption"):
        label = text_of(caption.getparent().find("{*}label"))
        asides.append(Aside("caption", f"{label} {spaced_text(caption)}"))
    notes = [*root.iterfind(".//{*}table-wrap-foot/{*}p"), *root.iterfind(".//{*}fn/{*}p")]
    return asides + rows_in(root) + [Aside("note", spaced_text(note)) for note in notes]


def _paragraphs(element: Any) -> list[Any]:
    return [p for p in element.iter("{*}p") if next(p.iterancestors("{*}p"), None) is None]


def _section_of(paragraph: Any) -> str:
    """The outermost section's title, such as Methods, says more than a subsection's."""
    titles = [text_of(section.find("{*}title")) for section in paragraph.iterancestors("{*}sec")]
    return next(filter(None, reversed(titles)), "")
