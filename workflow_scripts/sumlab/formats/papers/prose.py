"""What each format's reader gives, and how that becomes a document."""

import re
from html.entities import html5
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from sumlab.core.documents import Document
from sumlab.core.errors import InputError
from sumlab.formats.contents import check_length
from sumlab.text.sentences import split_sentences

ABSTRACT = "Abstract"
BIBLIOGRAPHY = re.compile(
    r"[\d.# ]{0,8}(references|bibliography|works cited|literature cited|reference list):?", re.I
)


class Prose(NamedTuple):
    title: str
    paragraphs: list[tuple[str, str]]  # each with the title of its section


def as_document(name: str, prose: Prose, where: str, language: str) -> Document:
    """The title is the first sentence, as in CL-SciSumm's papers."""
    check_length(where, sum(len(text) for _, text in prose.paragraphs))
    title = " ".join(prose.title.split())
    rows = [(title, "", "title")] if title else []
    for section, text in prose.paragraphs:
        section = " ".join(section.split())
        if not BIBLIOGRAPHY.fullmatch(section):
            kind = "abstract" if section.lower().strip("#:. ") == "abstract" else "body"
            rows += [(sentence, section, kind) for sentence in split_sentences(text, language)]
    check_length(where, 0, len(rows))
    sentences, sections, kinds = ([row[column] for row in rows] for column in range(3))
    return Document(name, sentences, title, sections=sections, kinds=kinds)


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
    return "" if element is None else " ".join("".join(element.itertext()).split())
