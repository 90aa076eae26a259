"""Which of a first page's lines are the title."""

import re
from itertools import dropwhile, groupby, takewhile

from sumlab.reading.papers.pdf.lines import Line
from sumlab.reading.papers.roles import is_abstract, is_named_heading, letters

_PERIODICAL = re.compile(
    r"^(\w+ )?(journal|proceedings|transactions|annals|bulletin) (of|on|for)\b"
    r"|\b(journal|letters|reports|communications)$",
    re.IGNORECASE,
)
# Publishers put it above the title, at times in the same size.
_KIND_OF_ARTICLE = re.compile(
    r"((original|research|review|regular|full|full[- ]length|short|brief|case|clinical|technical"
    r"|conference|methodology|invited|rapid|special issue) ){0,2}"
    r"(article|paper|research|review|report|study|series|communication|note|editorial|letter)"
    r"( open access)?|open access",
    re.IGNORECASE,
)
_NAME = r"[A-Z][\w'’-]*\.?(?: [A-Z][\w'’-]*\.?){1,3}[\W\d⁰¹²³⁴-⁹]{0,6}?"
_NAMES = re.compile(rf"{_NAME}(?:(?:,| and|, and| &) {_NAME})*")
_INTRODUCTION = re.compile(r"([\dI]\.?\s+)?introduction", re.IGNORECASE)
# A notice above the title has fewer lines of this many words in the type of the text.
_LINES_OF_TEXT, _WORDS_IN_A_LINE = 5, 5


def title_lines(page: list[Line], body_size: float, stated: str) -> list[Line]:
    """Above the text, the largest type is the title's or the periodical's. Further down, it may
    be a formula's, a label's or a quotation's. `stated` is in the file's properties."""
    top = _above_the_text(page, body_size)
    runs = [_trimmed(list(run)) for _, run in groupby(page, lambda line: line.size)]
    large = [
        run
        for run in runs
        if run
        and run[0].size > body_size + 0.9
        and len(_text(run)) > 5
        and not is_named_heading(run[0].text)
    ]

    def is_masthead(text: str) -> bool:
        """A periodical's name comes again before the number of its volume."""
        cited = re.compile(rf"{re.escape(text)}\W{{1,3}}\d", re.IGNORECASE)
        is_cited = any(cited.search(line.text) for line in page if line.size <= body_size)
        return is_cited or bool(_PERIODICAL.search(text))

    def merit(run: list[Line]) -> tuple[bool, bool, bool, bool, bool, float]:
        text = _text(run)
        is_stated = len(stated) > 15 and letters(text) == letters(stated)
        return (
            is_stated,
            not _are_authors(text),
            not is_masthead(text),
            len(text.split()) > 1,
            run[0] in top,
            run[0].size,
        )

    return max(large, key=merit, default=[])


def _above_the_text(page: list[Line], body_size: float) -> list[Line]:
    """The text starts with the abstract, the introduction, or a paragraph without a heading."""
    of_text = 0
    for number, line in enumerate(page):
        of_text += line.size == body_size and len(line.text.split()) >= _WORDS_IN_A_LINE
        is_heading = is_abstract(line.text) or _INTRODUCTION.fullmatch(line.text)
        if is_heading or of_text == _LINES_OF_TEXT:
            return page[:number]
    return page


def _are_authors(text: str) -> bool:
    """A title in capitalized words looks like names too, but has no initials or list of three."""
    has_marks_of_names = re.search(r"\b[A-Z]\. |, .*(,|\band) ", text)
    return bool(has_marks_of_names and len(text) < 300 and _NAMES.fullmatch(text))


def _trimmed(run: list[Line]) -> list[Line]:
    """Takes off the kind of article above the title, and the authors below it in its size."""
    run = list(dropwhile(lambda line: _KIND_OF_ARTICLE.fullmatch(" ".join(line.text.split())), run))
    return run[:1] + list(takewhile(lambda line: not _are_authors(line.text), run[1:]))


def _text(run: list[Line]) -> str:
    return " ".join(line.text for line in run)
