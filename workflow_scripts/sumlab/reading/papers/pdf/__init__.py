"""PDF: from characters to lines, to blocks, to sections. Each step has a file here."""

from pathlib import Path

from sumlab.core.errors import InputError
from sumlab.reading.papers.entries import doi_in, from_references
from sumlab.reading.papers.hyphens import rejoin_words
from sumlab.reading.papers.pdf.bibliography import references_in
from sumlab.reading.papers.pdf.blocks import blocks_of
from sumlab.reading.papers.pdf.glyphs import read_pages
from sumlab.reading.papers.pdf.lines import Line, lines_of
from sumlab.reading.papers.pdf.sections import PARAGRAPH_END, Sections, body_type
from sumlab.reading.papers.pdf.title import title_lines
from sumlab.reading.papers.plain import running_heads, without_numbers
from sumlab.reading.papers.prose import FRONT_LENGTH, Prose

FEWEST_CHARACTERS = 20  # on a page that is no scan


def is_pdf(path: Path, data: bytes) -> bool:
    return data.lstrip()[:5] == b"%PDF-" or path.suffix.lower() == ".pdf"


def read(data: bytes, path: Path) -> Prose:
    stated_title, glyphs = read_pages(data, path)
    if sum(map(len, glyphs)) < FEWEST_CHARACTERS * len(glyphs):
        raise InputError(f"{path}: a scan, or a PDF without text; run OCR on it first")
    pages = list(map(lines_of, glyphs))
    size, font = body_type([line for page in pages for line in page])
    title = title_lines(pages[0], size, stated_title)
    first_page = "\n".join(line.text for line in pages[0])
    pages = _without_running_heads(pages, size)
    references = rejoin_words("\f".join(references_in(pages))).split("\f")
    entries = from_references([reference for reference in references if reference])
    pages[0] = [line for line in pages[0] if line not in title]
    sections = Sections(blocks_of(pages), size, font)
    # One pass over all, since any section may show how a broken word is spelt.
    parts = ["\n".join(section.texts) for section in sections.found]
    texts = rejoin_words("\f".join(parts + [aside.text for aside in sections.asides])).split("\f")
    asides = [
        aside._replace(text=text)
        for aside, text in zip(sections.asides, texts[len(parts) :], strict=True)
    ]
    paragraphs = [
        (section.name, " ".join(text.split()).replace(PARAGRAPH_END, "\n\n"))
        for section, text in zip(sections.found, texts[: len(parts)], strict=True)
    ]
    blank = sum(len(page) < FEWEST_CHARACTERS for page in glyphs)
    remark = f"{blank} of its {len(pages)} pages have no text; are they scans?"
    has_scans = blank > len(pages) / 4
    heading = rejoin_words("\n".join(line.text for line in title)).rstrip("∗*†‡ ")
    prose = Prose(heading, paragraphs, asides, sections.left_out, remark if has_scans else "")
    doi = _own_doi(first_page, {entry.doi for entry in entries})
    return prose._replace(entries=entries, doi=doi, front=first_page[:FRONT_LENGTH])


def _own_doi(first_page: str, cited: set[str]) -> str:
    """A first page may also have the DOI of a data set or of a cited work, so it must be alone."""
    found = set(map(doi_in, first_page.split())) - cited - {""}
    return found.pop() if len(found) == 1 else ""


def _without_running_heads(pages: list[list[Line]], size: float) -> list[list[Line]]:
    from_the_top = [sorted(page, key=lambda line: line.y) for page in pages]
    heads = running_heads([[line.text for line in page] for page in from_the_top])

    def is_in_the_text(line: Line, page: list[Line]) -> bool:
        """A running head stands apart. A line that only reads like one has the text beside it."""
        return any(
            0.5 * line.size < abs(other.y - line.y) < 1.5 * line.size
            and abs(other.left - line.left) < 2 * line.size
            and other.size == line.size == size
            and without_numbers(other.text) not in heads
            for other in page
        )

    def is_head(line: Line, page: list[Line]) -> bool:
        is_repeated = without_numbers(line.text) in heads or line.text.isdecimal()
        return is_repeated and line in page[:3] + page[-3:] and not is_in_the_text(line, page)

    return [
        [line for line in page if not is_head(line, by_height)]
        for page, by_height in zip(pages, from_the_top, strict=True)
    ]
