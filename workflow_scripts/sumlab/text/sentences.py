"""Sentence splitting, by pySBD."""

import re
import warnings
from functools import cache
from typing import Any

# pySBD has no rules for these; a close relative's abbreviations serve better than English ones.
_RELATIVES = {"no": "da", "sv": "da", "uk": "ru", "cs": "sk", "ca": "es", "pt": "es"}
# pySBD's time grows with the square of the text, so a long paragraph goes in pieces.
_PIECE = 4000
_WRAPPED_LINE = re.compile(r"(?<=[^\s.!?:…。\"'”»)])[ \t]*\n[ \t]*(?=\S)")


def split_sentences(text: str, language: str = "en") -> list[str]:
    """A line break ends a sentence, unless it only wraps the text."""
    sentences = []
    for line in _unwrap(text).split("\n"):
        rest = " ".join(line.split())
        while rest:
            piece, rest = rest[:_PIECE], rest[_PIECE:]
            found = _segment(piece, language)
            if rest and len(found) > 1:
                rest = found.pop() + rest
            sentences += [sentence.strip() for sentence in found if sentence.strip()]
    return sentences


def _unwrap(text: str) -> str:
    """Join the lines of paragraphs in which some line goes on in lower case."""
    paragraphs = re.split(r"\n\s*\n", text.replace("\r\n", "\n").replace("\r", "\n"))
    return "\n".join(
        _WRAPPED_LINE.sub(" ", paragraph)
        if any(_goes_on(paragraph, match.end()) for match in _WRAPPED_LINE.finditer(paragraph))
        else paragraph
        for paragraph in paragraphs
    )


def _goes_on(text: str, at: int) -> bool:
    """`iPhone` may open a sentence; `phone` does not."""
    return text[at].islower() and text[at : at + 2].islower()


def _segment(text: str, language: str) -> list[str]:
    """Cut the text itself where pySBD's sentences start: it drops those that it cannot place."""
    starts = sorted({0, *(span.start for span in _segmenter(language).segment(text))})
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


@cache
def _segmenter(language: str) -> Any:
    with warnings.catch_warnings(action="ignore"):
        import pysbd
        from pysbd.languages import LANGUAGE_CODES

    code = _RELATIVES.get(language, language)
    return pysbd.Segmenter(code if code in LANGUAGE_CODES else "en", clean=False, char_span=True)
