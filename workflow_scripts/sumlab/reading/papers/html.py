"""HTML. trafilatura tells a page's main text from its menus, and the headings give the sections."""

import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree, html

from sumlab.core.documents import Aside
from sumlab.core.errors import InputError
from sumlab.reading.papers import bibliographies, roles
from sumlab.reading.papers.anchors import without_anchors
from sumlab.reading.papers.entries import doi_in
from sumlab.reading.papers.html_markup import BLOCKS, HEADINGS, names_of, simplify
from sumlab.reading.papers.markup import BREAK, rows_in, text_of
from sumlab.reading.papers.prose import Paragraphs, Prose

_ABSTRACT_CLASS = re.compile(r"(^|[ _-])abstract($| )", re.IGNORECASE)
_ENDS_A_SENTENCE = re.compile(r"[.!?:。]\W*[\d\W]*$")


class _Paragraph(NamedTuple):
    section: str
    text: str
    element: Any  # the innermost block that holds it


def read(text: str, path: Path) -> Prose:
    root = _parsed(text, path)
    stated = root.xpath("//meta[@name='citation_title']/@content") or [""]
    named = text_of(root.find(".//title"))
    doi = doi_in(" ".join(root.xpath("//meta[@name='citation_doi']/@content")))
    authors = " ".join(root.xpath("//meta[@name='citation_author']/@content"))
    entries = bibliographies.of_html(root)
    asides = simplify(root)
    page = _Page(root)
    main = _main_text(root)
    is_kept = _are_of_the_paper(page.paragraphs, main)
    kept = [each for each, keeps in zip(page.paragraphs, is_kept, strict=True) if keeps]
    left_out = [
        each.text for each, keeps in zip(page.paragraphs, is_kept, strict=True) if not keeps
    ]
    asides += page.headings
    asides += [Aside("caption", each) for each in left_out if roles.is_caption(each)]
    titles = [title for title in page.titles if title in named or roles.letters(title) in main]
    title = stated[0] or next(iter(titles + page.titles), named)
    return Prose(
        title, _with_sections(kept), asides, left_out, entries=entries, doi=doi, front=authors
    )


def read_whole(text: str, path: Path) -> Prose:
    """For a page that has nothing but the paper."""
    root = _parsed(text, path)
    entries = bibliographies.of_html(root)
    asides = simplify(root)
    page = _Page(root)
    title = next(iter(page.titles), "")
    return Prose(title, _with_sections(page.paragraphs), page.headings + asides, entries=entries)


def table_rows(text: str, path: Path) -> list[Aside]:
    return rows_in(_parsed(text, path))


def _with_sections(paragraphs: list[_Paragraph]) -> Paragraphs:
    return [(paragraph.section, paragraph.text) for paragraph in paragraphs]


def _parsed(text: str, path: Path) -> Any:
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # lxml reads control characters, but would refuse to move them.
    root = etree.fromstring(
        re.sub("[\0-\x08\x0b-\x1f\ufffe\uffff]", " ", text + "<p>").encode(), parser
    )
    if root is None or any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(
            f"{path}: HTML that cannot be read whole; its tags may be nested too deeply"
        )
    return root


def _main_text(root: Any) -> str:
    with warnings.catch_warnings(action="ignore"):  # of proxies, which are for its downloads
        import trafilatura

    found = trafilatura.extract(root, include_comments=False, favor_precision=True, fast=True)
    return roles.letters(found or "")


def _are_of_the_paper(paragraphs: list[_Paragraph], main: str) -> list[bool]:
    is_kept = [_is_surely_of_the_paper(paragraph, main) for paragraph in paragraphs]
    abstracts = (k for k, each in enumerate(paragraphs) if roles.is_abstract(each.section))
    first = next(abstracts, 0)
    if sum(is_kept[:first]) < sum(is_kept[first:]):  # before it are the authors and their addresses
        is_kept[:first] = [False] * first
    # A short line or a list's item is no sentence, and trafilatura takes a paragraph with many
    # links for a menu. Both belong to the paper where they follow its prose in the same element.
    holders: set[Any] = set()
    for at, paragraph in enumerate(paragraphs):
        if is_kept[at]:
            holders.update([paragraph.element, _holder(paragraph.element)])
        elif holders & {paragraph.element, _holder(paragraph.element)}:
            is_kept[at] = _is_running_text(paragraph)
    return is_kept


def _is_surely_of_the_paper(paragraph: _Paragraph, main: str) -> bool:
    section, text = paragraph.section, without_anchors(paragraph.text)
    if roles.is_note(text) or roles.is_caption(text):
        return False
    is_sentence = bool(_ENDS_A_SENTENCE.search(text))
    is_main = all(roles.letters(part) in main for part in text.split("\n\n"))
    return (is_main and (is_sentence or len(text) > 60)) or (
        is_sentence and roles.is_abstract(section)
    )


def _holder(element: Any) -> Any:
    """The element that holds a paragraph, or the whole list that an item is in."""
    holder = element.getparent()
    while holder is not None and holder.tag in ("ul", "ol", "dl", "li", "dd", "blockquote"):
        holder = holder.getparent()
    return element if holder is None else holder


def _is_running_text(paragraph: _Paragraph) -> bool:
    text, element = without_anchors(paragraph.text), paragraph.element
    linked = sum(len(text_of(link)) for link in element.iter("a"))
    is_labelled = roles.is_note(text) or roles.is_caption(text)
    return element.tag in ("p", "li", "dt", "dd") and linked < 0.8 * len(text) and not is_labelled


class _Page:
    def __init__(self, root: Any) -> None:
        self.titles: list[str] = []
        self.headings: list[Aside] = []
        self.paragraphs: list[_Paragraph] = []
        self._blocks = [root]  # those that are open, from the outermost
        self._section = self._text = ""
        self._holding_level = ""  # subsections of the abstract or the back matter are part of it
        abstract, outer_section = None, ""
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if element.tag in BLOCKS:
                self._end_paragraph()
                self._blocks = [*self._blocks, element] if event == "start" else self._blocks[:-1]
            if event == "end":
                if element is abstract:
                    abstract, self._section, self._holding_level = None, outer_section, ""
                self._text += element.tail or ""
            elif element.tag in HEADINGS:
                self.headings.append(Aside("heading", text_of(element)))
                if abstract is None:
                    self._start_section(text_of(element), element.tag)
                walk.skip_subtree()
            else:
                if abstract is None and _holds_the_abstract(element):
                    abstract, outer_section, self._section = element, self._section, roles.ABSTRACT
                self._text += element.text or ""

    def _end_paragraph(self) -> None:
        parts = [" ".join(part.split()) for part in self._text.split(BREAK)]
        if text := "\n\n".join(filter(None, parts)):
            self.paragraphs.append(_Paragraph(self._section, text, self._blocks[-1]))
        self._text = ""

    def _start_section(self, heading: str, level: str) -> None:
        if level == "h1" and not roles.is_named_heading(heading):
            self.titles.append(heading)
            if len(self.titles) == 1 and not self._section:
                return
        if "" < self._holding_level < level and not heading.lower().endswith("introduction"):
            return
        holds = roles.is_abstract, roles.is_back_matter, roles.names_a_bibliography
        self._section = heading
        self._holding_level = level if any(test(heading) for test in holds) else ""


def _holds_the_abstract(element: Any) -> bool:
    is_named = element.tag in BLOCKS and _ABSTRACT_CLASS.search(names_of(element))
    return bool(is_named) and len(text_of(element)) < 6000
