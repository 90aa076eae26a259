"""Whether a sentence can be read in a summary, away from the text around it."""

import re
from collections.abc import Sequence

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.citation_marks import without_markers

FEWEST_WORDS = 5

_EXHIBIT = r"(?:tables?|tab\.|fig(?:ure)?s?\.?|sections?|sec\.|appendix|eq(?:uation)?s?\.?|§)"
_PLACE = rf"(?:supplementary )?{_EXHIBIT} ?(?:[A-Z]?\d|(?-i:[IVX]+|[A-Z])\b)"
_ASIDE = re.compile(rf"\([^()]*{_PLACE}[^()]*\)", re.I)
_POINTS = re.compile(
    rf"(?<!\w){_PLACE}|\b(next|following|last|final) (section|table|figure)|\bas follows\b"
    r"|\b(rest|remainder) of (this|the) (paper|article)|https?:|www\.",
    re.I,
)
_STATES_A_FINDING = re.compile(
    r"\b(shows?|indicates?|suggests?|reveals?|confirms?|see|find|found) that\b|^as \w+ in\b", re.I
)
# A name such as mRNA or p53 may open a sentence too.
_OPENS = re.compile(r"[\"“‘'(\[]*(?![a-z]+\b(?!-[A-Z\d]))\w")
_ENDS = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bet al)[.!?][\s\"”’')\]]*(\[[\d,–\- ]+\])?$")
_LEANS = re.compile(
    r"(this|these|that|those|such|it|its|they|their|both|the (former|latter|first|second|other))\b"
    r"(?! (paper|work|study|article|results|findings|is \w+ (to|that))\b)"
    r"|(second(ly)?|third(ly)?|then|also|thus|hence|therefore|furthermore|moreover|additionally"
    r"|in (addition|turn|contrast|particular|other words)|for (example|instance)|specifically"
    r"|finally|lastly|similarly|likewise|instead|and|but|so)\b"
    r"|(\S+ ){1,5}(these|such(?! as)|also)\b",
    re.I,
)
_ANNOUNCES = re.compile(
    r"\b(two|three|four|several|following)[ -]?(\w+ ){0,2}(findings|contributions|problems|issues"
    r"|challenges|limitations|drawbacks|reasons|ways|steps|directions|fold) ?\.$"
)


def usable(sentences: Sequence[str]) -> Array:
    """A mask without the fragments, and those that only point to a table, a figure or a section."""
    mask = np.array([_is_prose(text) and not _only_points(text) for text in sentences])
    for test in (_OPENS.match, _ENDS.search):
        passes = np.array([bool(test(text)) for text in sentences])
        if passes.mean() >= 0.5:  # some corpora have lost all capitals or full stops
            mask &= passes
    return mask


def leaning(sentences: Sequence[str]) -> Array:
    """A mask of those that need their neighbour, as "This fails" and "We face two problems" do."""
    return np.array([bool(_LEANS.match(text) or _ANNOUNCES.search(text)) for text in sentences])


def _is_prose(text: str) -> bool:
    """Formulas, rows of tables, lists of keywords and halves of a bracket are not."""
    pieces = [piece for piece in without_markers(text).split() if any(map(str.isalnum, piece))]
    words = [piece for piece in pieces if re.search(r"[^\W\d_]{2}|^[aI]$", piece)]
    is_closed = text.count("(") <= text.count(")") and text.count("[") == text.count("]")
    is_a_list = text.count(";") > len(words) / 5
    return len(words) >= max(FEWEST_WORDS, 0.6 * len(pieces)) and is_closed and not is_a_list


def _only_points(text: str) -> bool:
    """A finding may name its table, as in "Table 2 shows that ..." or "... rose (Table 2)"."""
    return bool(_POINTS.search(_ASIDE.sub("", text))) and not _STATES_A_FINDING.search(text)
