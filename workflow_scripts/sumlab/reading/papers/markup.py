"""What the readers of XML and HTML share."""

import re
from html.entities import html5
from pathlib import Path
from typing import Any

from lxml import etree

from sumlab.core.documents import CELL_BREAK, Aside
from sumlab.core.errors import InputError
from sumlab.reading.papers import mathml
from sumlab.reading.papers.mathml import local_name
from sumlab.text.superscripts import lowered, raised

# In place of a displayed formula, so that the text before and after it is not joined.
BREAK = "\u2029"
# In place of a formula that is only a picture, so that its sentence shows the gap.
UNREAD_FORMULA = "[formula]"
_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell", "entry")
_SEPARATE_PARTS = ("p", "title", "label", "head", "figDesc", "div", "li", "br", "break", "lb")


def parse_whole_xml(text: str, path: Path) -> Any:
    """A parser that recovers would lose text without a word, so ill-formed XML is refused."""
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    # JATS uses HTML's entities, which its DTD would define; no DTD is fetched.
    text = re.sub(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;", _as_character, text.lstrip())
    parser = etree.XMLParser(
        resolve_entities=False, encoding="utf-8", remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r", line \d+, column \d+", "", error.msg or "")
        line = (error.lineno or 1) + blank_lines
        raise InputError(f"{path}, line {line}: broken or incomplete XML: {cause}") from error


def _as_character(entity: re.Match[str]) -> str:
    character = html5.get(entity[0][1:])
    return "".join(f"&#{ord(c)};" for c in character) if character else entity[0]


def text_of(element: Any) -> str:
    parts = [] if element is None else "".join(element.itertext()).split(BREAK)
    return "\n\n".join(" ".join(part.split()) for part in parts).strip()


def put_text(element: Any, text: str) -> None:
    """In place of all that it holds."""
    element.clear(keep_tail=True)
    element.text = text


def write_out_formulas(root: Any) -> None:
    """Each piece of MathML gives way to its line of text."""
    for math in [each for each in root.iter() if local_name(each) == "math"]:
        display = math.get("display", "")
        put_text(math, mathml.as_line(math))
        math.tag = "math"
        math.set("display", display)


def write_out_scripts(root: Any) -> None:
    """The text alone would make 106 of 10<sup>6</sup>."""
    for script in reversed(list(root.iter("{*}sup", "{*}sub"))):
        put_text(script, (raised if local_name(script) == "sup" else lowered)(text_of(script)))


def spaced_text(element: Any) -> str:
    """The text of a caption, a note or a cell, with a space between its label and its parts."""
    pieces = []
    for event, each in etree.iterwalk(element, events=("start", "end")):
        pieces.append(" " if local_name(each) in _SEPARATE_PARTS else "")
        if event == "start":
            pieces.append(each.text or "")
        elif each is not element:
            pieces.append(each.tail or "")
    return " ".join("".join(pieces).split())


def rows_in(element: Any) -> list[Aside]:
    """The rows of all tables within an element, in HTML's markup, TEI's or OASIS's."""
    rows = [each for each in element.iter() if local_name(each) in _ROWS]
    cells = ([spaced_text(cell) for cell in row if local_name(cell) in _CELLS] for row in rows)
    return [Aside("row", CELL_BREAK.join(filter(None, row))) for row in cells]
