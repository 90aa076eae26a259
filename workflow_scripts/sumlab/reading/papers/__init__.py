"""One paper, in any format that we know. Each file here is one format."""

import re
from pathlib import Path

from sumlab.core.documents import Document
from sumlab.core.errors import InputError
from sumlab.reading.columns import Record
from sumlab.reading.contents import Repairs
from sumlab.reading.files import as_text, uncompressed
from sumlab.reading.mixed_encodings import encoding_of
from sumlab.reading.papers import html, jats, markdown, pdf, plain, s2orc, scisumm_xml, tei
from sumlab.reading.papers.declared_encoding import as_declared, roughly_decoded
from sumlab.reading.papers.prose import Prose, as_document
from sumlab.reading.records import json_records, starts_as_json

# In the order in which they are tried, on the first few thousand characters.
_MARKS = {
    "tei": re.compile(r"<(\w+:)?TEI[\s>]"),
    "scisumm": re.compile(r"<S\s+sid"),
    "jats": re.compile(r"<(front|article-meta|sec|pmc-articleset)[\s>]|//NLM//DTD"),
    "html": re.compile(r"<!DOCTYPE\s+html|<(html|body|article|div|h1|p)[\s>]", re.IGNORECASE),
    "latex": re.compile(r"^\s*\\(documentclass|begin\{document\})", re.MULTILINE),
}
_SUFFIXES = {
    ".nxml": "jats", ".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown",
    ".tex": "latex", ".xml": "xml", ".json": "s2orc", ".jsonl": "s2orc",
}  # fmt: skip


def paper_id(path: Path) -> str:
    return re.sub(r"\.tei$", "", uncompressed(path).stem, flags=re.IGNORECASE)


def is_paper(path: Path, data: bytes, encoding: str | None = None) -> bool:
    """Otherwise it is a text whose every line counts, headings too."""
    if pdf.is_pdf(path, data):
        return True
    text = roughly_decoded(data, encoding)
    return _format_of(path, text) != "text" or plain.looks_like_a_paper(text)


def articles_in(path: Path, data: bytes, encoding: str | None = None) -> list[bytes]:
    """Those of a set, as PubMed Central sends several."""
    if "<pmc-articleset" not in roughly_decoded(data[:4000], encoding):
        return []
    return jats.articles(as_declared(data, path, encoding), path)


def read_paper(
    path: Path, data: bytes, repairs: Repairs, language: str, encoding: str | None = None
) -> Document:
    """The title, the abstract and the sections, without the bibliography. `encoding` is the one
    that the user has named, if any; XML and HTML that declare their own follow that."""
    prose = read_prose(path, data, repairs, encoding)
    if isinstance(prose, Document):
        return prose
    return as_document(paper_id(path), prose, path, repairs, language)


def is_latex(path: Path, data: bytes, encoding: str | None = None) -> bool:
    return (
        not pdf.is_pdf(path, data) and _format_of(path, roughly_decoded(data, encoding)) == "latex"
    )


def read_prose(
    path: Path, data: bytes, repairs: Repairs, encoding: str | None = None
) -> Prose | Document:
    """CL-SciSumm's papers come in sentences, and so are documents at once."""
    if pdf.is_pdf(path, data):
        return pdf.read(data, path)
    kind = _format_of(path, roughly_decoded(data, encoding))
    if kind == "scisumm":
        text = as_text(data, path, encoding or encoding_of(data))
    elif kind in ("tei", "jats", "html"):
        text = as_declared(data, path, encoding)
    else:
        text = as_text(data, path, encoding)
    if kind == "latex":
        raise InputError(f"{path}: LaTeX is not read; give the PDF, or convert it with pandoc")
    if kind == "xml":
        raise InputError(f"{path}: XML, but neither GROBID's TEI, JATS nor CL-SciSumm's")
    if kind == "scisumm":
        return scisumm_xml.parse_paper(text, path, repairs, paper_id(path)) or Document(
            paper_id(path), []
        )
    if kind == "s2orc":
        records = [record for _, record in json_records(text, str(path))]
        if len(records) != 1:
            raise InputError(f"{path}: holds {len(records)} papers, not one")
        return s2orc.read(records[0], str(path))
    readers = {"tei": tei, "jats": jats, "html": html, "markdown": markdown, "text": plain}
    return readers[kind].read(text, path)


def read_s2orc_record(record: Record, where: str, repairs: Repairs, language: str) -> Document:
    return as_document("", s2orc.read(record, where), Path(where), repairs, language)


def _format_of(path: Path, text: str) -> str:
    by_name = _SUFFIXES.get(uncompressed(path).suffix.lower(), "text")
    if by_name in ("markdown", "html", "latex", "jats"):
        return by_name
    if starts_as_json(text):
        return "s2orc"
    start = text[:5000].lstrip()
    kinds = _MARKS if start.startswith("<") else ("scisumm", "latex")
    by_content = next((kind for kind in kinds if _MARKS[kind].search(start)), None)
    return by_content or ("xml" if start.startswith("<?xml") else by_name)
