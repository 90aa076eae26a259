"""Marks that corpora and systems put between sentences, which must not count as words."""

import re

from sumlab.core.documents import Case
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


def without_markers(cases: list[Case]) -> list[Case]:
    """For ROUGE, with a note. The shared task's scorer does not come this way."""
    marked = [case for case in cases if any(map(has_markers, [case.candidate, *case.references]))]
    if not marked:
        return cases
    warn(f"{marked[0].id}: marks such as <q> or <t> are read as sentence breaks, not as words")
    return [
        Case(case.id, with_line_breaks(case.candidate), [*map(with_line_breaks, case.references)])
        for case in cases
    ]
