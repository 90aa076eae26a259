"""Reduces a web page to its blocks of plain text, and sets its tables, captions and notes aside."""

import re
from typing import Any

from lxml import etree

from sumlab.core.documents import Aside
from sumlab.reading.papers import tex
from sumlab.reading.papers.markup import (
    BREAK,
    UNREAD_FORMULA,
    put_text,
    rows_in,
    spaced_text,
    text_of,
    write_out_formulas,
    write_out_scripts,
)

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Any other element, known or not, runs on within its paragraph.
BLOCKS = frozenset((
    *HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd",
    "details", "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure", "form", "header",
    "hgroup", "hr", "html", "legend", "li", "main", "menu", "ol", "p", "section", "summary",
    "table", "td", "th", "tr", "ul",
))  # fmt: skip
_NOT_OF_THE_PAPER = (
    "script", "style", "nav", "footer", "select", "noscript", "svg", "template", "pre", "head",
    "del",
)  # fmt: skip
_BESIDE_THE_PROSE = ("aside", "figure", "figcaption", "table")
BIBLIOGRAPHY_CLASS = re.compile(
    r"(^|[ _])(bibliography|references|ref-list|reflist)($| )", re.IGNORECASE
)
_ASIDE_CLASS = re.compile(
    r"(^|[ _-])(footnotes?|caption|fig(ure)?s?|table-wrap)($| |-wrap)", re.IGNORECASE
)
_FORMULA_CLASS = re.compile(r"math|latex|formula|equation", re.IGNORECASE)
_TEX_IN_TEXT = re.compile(r"\\\(.{1,2000}?\\\)", re.DOTALL)


def names_of(element: Any) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}"


def simplify(root: Any) -> list[Aside]:
    """Changes the page in place, and returns what it has set aside."""
    formulas = _write_out_formulas(root)
    etree.strip_elements(root, *_NOT_OF_THE_PAPER, with_tail=False)
    # A button within a paragraph opens a citation or a figure, and its words are the sentence's.
    for button in root.xpath("//button[not(ancestor::p)]"):
        put_text(button, "")
    for mark in root.xpath("//sup[.//a] | //a[sup]"):
        if mark.tag == "sup" or text_of(mark) == "".join(map(text_of, mark.findall("sup"))):
            put_text(mark, "")
    write_out_scripts(root)
    for line_break in root.iter("br"):
        line_break.text = " "
    asides = _set_aside(root)
    inline = {each.tag for each in root.iter() if each.tag not in BLOCKS}
    etree.strip_tags(root, *inline - {"a"})  # links tell trafilatura of a menu
    # A teaser in an <article> would pass for the page's main text.
    size = len(text_of(root))
    for article in root.findall(".//article"):
        article.tag = "article" if len(text_of(article)) > size / 3 else "div"
    return asides + formulas


def _write_out_formulas(root: Any) -> list[Aside]:
    """Each formula is left once, as text. Returns the displayed ones, which it takes out."""
    for source in root.xpath("//script[starts-with(@type, 'math/tex')]"):
        # MathJax 2 puts a preview and a drawing before the source.
        for drawn in source.xpath("preceding-sibling::*[starts-with(@class, 'MathJax')]"):
            put_text(drawn, "")
        source.tag, source.text = "math", tex.as_line(source.text or "")
        source.set("display", "block" if "display" in source.get("type") else "")
    write_out_formulas(root)
    # KaTeX, MathJax 3 and Wikipedia put a drawing beside the MathML, and hide it from readers.
    for drawn in root.xpath("//*[@aria-hidden='true'][not(.//math)][../math or ../*/math]"):
        put_text(drawn, "")
    for picture in root.findall(".//img"):
        if _FORMULA_CLASS.search(f"{names_of(picture)} {names_of(picture.getparent())}"):
            has_no_twin = not text_of(picture.getparent()) or picture.getparent().tag in BLOCKS
            written = tex.as_line(picture.get("alt", "")) or UNREAD_FORMULA
            picture.text = written if has_no_twin else ""
    for text in root.xpath(r"//text()[contains(., '\(')][not(ancestor::code)]"):
        written = _TEX_IN_TEXT.sub(lambda match: tex.as_line(match[0]), text)
        setattr(text.getparent(), "tail" if text.is_tail else "text", written)
    displayed = root.xpath("//math[@display='block']")
    formulas = [Aside("formula", text_of(formula)) for formula in displayed]
    for formula in displayed:
        put_text(formula, BREAK)
    return formulas


def _set_aside(root: Any) -> list[Aside]:
    asides = rows_in(root)
    asides += [Aside("caption", spaced_text(each)) for each in root.iter("figcaption", "caption")]
    for note in root.xpath("//aside[contains(@class, 'footnote') or @role='doc-footnote']"):
        asides.append(Aside("note", spaced_text(note)))
    etree.strip_elements(root, *_BESIDE_THE_PROSE, with_tail=False)
    size = len(text_of(root))
    for element in root.xpath("//*[@class or @id]"):
        names = names_of(element)
        is_aside = _ASIDE_CLASS.search(names)
        if not (is_aside or BIBLIOGRAPHY_CLASS.search(names)) or _is_a_pointer(element):
            continue
        if len(text_of(element)) < 0.8 * size:
            kind = "note" if "note" in names.lower() else "caption"
            asides += [Aside(kind, spaced_text(element))] if is_aside else []
            put_text(element, "")
    return asides


def _is_a_pointer(element: Any) -> bool:
    """Such as a link with the words `Figure 2`, in the middle of a sentence."""
    is_short = len(text_of(element)) < 30
    return element.tag not in BLOCKS and is_short and "note" not in names_of(element)
