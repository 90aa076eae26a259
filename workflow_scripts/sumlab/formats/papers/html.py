"""HTML: the text of the page's article, without navigation, tables, figures and formulas."""

import re
from pathlib import Path
from typing import Any

from lxml import etree

from sumlab.core.errors import InputError
from sumlab.formats.papers.prose import ABSTRACT, BIBLIOGRAPHY, Prose, text_of

_NO_PROSE = (
    "script", "style", "nav", "footer", "aside", "figure", "figcaption", "table", "button",
    "select", "noscript", "svg", "template", "pre", "annotation", "annotation-xml", "head",
)  # fmt: skip
_INLINE = (
    "a", "abbr", "b", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "label",
    "mark", "math", "q", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var",
)  # fmt: skip
_HEADING = re.compile(r"h([1-6])")
_BIBLIOGRAPHY_CLASS = re.compile(r"(^|[ _])(bibliography|references|ref-list|reflist)($| )", re.I)
_ABSTRACT_CLASS = re.compile(r"(^|[ _-])abstract($| )", re.I)


def read(text: str, path: Path) -> Prose:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(f"{path}: HTML that cannot be read whole: {parser.error_log[-1].message}")
    if root is None:
        return Prose("", [])
    named = text_of(root.find(".//title"))
    etree.strip_elements(root, *_NO_PROSE, with_tail=False)
    articles = root.findall(".//article")
    main = articles[0] if len(articles) == 1 else root.find(".//main")
    page = _Page()
    page.walk(root if main is None else main)
    page.end_paragraph()
    return Prose(page.title or text_of(root.find(".//h1")) or named, page.paragraphs)


class _Page:
    def __init__(self) -> None:
        self.title = self.section = self.text = ""
        self.paragraphs: list[tuple[str, str]] = []
        self.bibliography_level = 0

    def walk(self, element: Any, in_formula: bool = False) -> None:
        names = f"{element.get('class', '')} {element.get('id', '')}"
        is_block = element.tag not in _INLINE and element.tag != "br" and not in_formula
        if is_block:
            self.end_paragraph()
        if heading := _HEADING.fullmatch(str(element.tag)):
            self._start_section(text_of(element), int(heading[1]))
        elif not (is_block and _BIBLIOGRAPHY_CLASS.search(names)):
            outer, is_abstract = self.section, is_block and _ABSTRACT_CLASS.search(names)
            self.section = ABSTRACT if is_abstract else outer
            self.text += " " if element.tag == "br" else element.text or ""
            for child in element:
                self.walk(child, in_formula or element.tag == "math")
                self.text += child.tail or ""
            if is_block:
                self.end_paragraph()
            if is_abstract:
                self.section = outer

    def end_paragraph(self) -> None:
        if self.text.strip() and not self.bibliography_level:
            self.paragraphs.append((self.section, " ".join(self.text.split())))
        self.text = ""

    def _start_section(self, heading: str, level: int) -> None:
        if BIBLIOGRAPHY.fullmatch(heading):
            self.bibliography_level = level
        elif level <= self.bibliography_level:
            self.bibliography_level = 0
        is_first = not self.title and not self.section
        if level == 1 and is_first and heading.lower() not in ("abstract", "introduction"):
            self.title = heading
        else:
            self.section = heading
