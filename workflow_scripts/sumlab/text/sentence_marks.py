"""Marks that corpora and systems put between sentences, which must not count as words."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from sumlab.core.errors import warn
from sumlab.text.sentences import split_sentences

# BertSum's <q>, OpenNMT's <t>, Pegasus's <n>, arXiv's <S>, and Multi-News's two.
_MARKER = re.compile(r"</?[tsS]>|<[qn]>|\|\|\|\|\||NEWLINE_CHAR")
_WRAPPED = re.compile(r"\s*<([tsS])>.*</\1>\s*", re.DOTALL)
_END = re.compile(r"""[.!?。！？]["'”’)]*(?=\s|$)""")
_START = re.compile(r"""(?:^|[.!?]\s)["'“‘(\s]{0,5}(\w)""")
# The sentence goes on, with punctuation or with a word.
_GOES_ON = re.compile(r"""\s?[.,;:!?)\]]|["'`”’](?!\w)|\s+(\w)""")


def has_markers(text: str) -> bool:
    may_have = "<" in text or "|" in text or "_" in text  # far faster than the pattern
    return may_have and _MARKER.search(text) is not None


def with_line_breaks(text: str, line_break: str = "\n") -> str:
    """A line break in place of each marker."""
    if not has_markers(text):
        return text
    return line_break.join(piece.strip() for piece in _MARKER.split(text) if piece.strip())


def document_with_line_breaks(text: str, line_break: str = "\n") -> str:
    """The same, but a marker that is plainly a word stays, as in `Pass <n> to set the count.`"""
    if not has_markers(text):
        return text
    marks = list(_MARKER.finditer(text))
    tags = [mark for mark in marks if mark[0].startswith("<")]  # Multi-News's are never words
    kept = _used_as_words(text, tags) if tags and not _WRAPPED.fullmatch(text) else set()
    cuts = [(0, 0), *(mark.span() for mark in marks if mark not in kept), (len(text), 0)]
    pieces = (text[start:end].strip() for (_, start), (end, _) in pairwise(cuts))
    return line_break.join(filter(None, pieces))


def _used_as_words(text: str, marks: list[re.Match[str]]) -> set[re.Match[str]]:
    """Those that their sentence goes on after, unless the text mostly has that mark as a break."""
    has_capitals = any(first.isupper() for first in _START.findall(_MARKER.sub(" ", text)))
    has_ends = _END.search(text) is not None

    def is_within_a_sentence(mark: re.Match[str]) -> bool:
        after = _GOES_ON.match(text, mark.end())
        if not after or (after[1] or "").isupper():
            return False
        # In a text without capitals, only a missing full stop shows that no sentence starts here.
        before = text[max(mark.start() - 8, 0) : mark.start()].rstrip()
        return has_capitals or (has_ends and bool(before) and not _END.search(before[-2:]))

    found = list(filter(is_within_a_sentence, marks))
    as_words, in_all = (Counter(map(_kind, each)) for each in (found, marks))
    return {mark for mark in found if 2 * as_words[_kind(mark)] >= in_all[_kind(mark)]}


def _kind(mark: re.Match[str]) -> str:
    return mark[0].replace("/", "")


def document_in_lines(text: str, language: str) -> str:
    return "\n".join(split_sentences(document_with_line_breaks(text, "\n\n"), language))


def in_lines(text: str, language: str, breaks: str = "detect") -> str:
    """Running text with one sentence a line. Summaries and references both come this way."""
    if breaks != "detect":
        return with_line_breaks(text)
    return "\n".join(split_sentences(with_line_breaks(text, "\n\n"), language))


def note_markers(where: str, texts: Iterable[str]) -> None:
    if any(map(has_markers, texts)):
        warn(f"{where}: marks such as <q> or <t> are read as sentence breaks, not as words")
