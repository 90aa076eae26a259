"""Marks that corpora and systems put between sentences, which must not count as words."""

import re
from collections.abc import Iterable

from sumlab.core.errors import warn
from sumlab.text.sentences import split_sentences

# BertSum's <q>, OpenNMT's <t>, Pegasus's <n>, arXiv's <S>, and Multi-News's two.
_MARKER = re.compile(r"</?[tsS]>|<[qn]>|\|\|\|\|\||NEWLINE_CHAR")


def has_markers(text: str) -> bool:
    may_have = "<" in text or "|" in text or "_" in text  # far faster than the pattern
    return may_have and _MARKER.search(text) is not None


def with_line_breaks(text: str, line_break: str = "\n") -> str:
    """A line break in place of each marker."""
    if not has_markers(text):
        return text
    return line_break.join(piece.strip() for piece in _MARKER.split(text) if piece.strip())


def in_lines(text: str, language: str, breaks: str = "detect") -> str:
    """Running text with one sentence a line. Summaries and references both come this way."""
    if breaks != "detect":
        return with_line_breaks(text)
    return "\n".join(split_sentences(with_line_breaks(text, "\n\n"), language))


def note_markers(where: str, texts: Iterable[str]) -> None:
    if any(map(has_markers, texts)):
        warn(f"{where}: marks such as <q> or <t> are read as sentence breaks, not as words")
