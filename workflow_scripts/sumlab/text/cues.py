"""Phrases that show what a sentence of a paper does, such as `we propose`."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from sumlab.core.documents import Array


class Cue:
    """A pattern in three parts, of which the middle one is a choice of keys.

    Each key's longest run of letters must be in any text that it matches. Looking for those first
    is several times as fast as trying the pattern on every sentence.
    """

    def __init__(self, before: str, keys: str, after: str = "") -> None:
        self.pattern = re.compile(f"{before}(?:{keys}){after}")
        self.clues = [max(re.findall("[a-z]+", key), key=len) for key in keys.split("|")]


CUES = {
    "presents": Cue(
        r"\b(we|paper|work|article)\b.{0,30}\b", "present|propos|introduc|describ|develop"
    ),
    "this_paper": Cue(r"\b(this|our) ", "paper|work|article|study", r"\b"),
    "first_person": Cue(r"\b", "we|our", r"\b"),
    "uses": Cue(r"\bwe\b.{0,20}\b", "use|appl|employ|train|defin|adopt|extend|model|comput"),
    "finds": Cue(r"\b", "show|demonstrat|found|find|observ|indicat|suggest|reveal"),
    "improves": Cue(
        "", "outperform|improv|achiev|state.of.the.art|accuracy|error r|f-?score|f-?measure"
    ),
    "aims": Cue(r"\b", "goal|aim|purpose|objective|investigat|explor|address"),
    "contrasts": Cue(
        r"\b", "however|but|although|unfortunately|difficult|problem|challeng|lack|limit"
    ),
    "hedges": Cue(r"\b", "may|might|could|should|would|believe|hypothes|assum|expect"),
    "novel": Cue(r"\b", "new|novel|first|simple|efficient", r"\b"),
    "points": Cue(r"\b", "section|table|figure|fig|equation", r"\b"),
}
_CONTINUES = re.compile(r"(this|these|it|they|that|such|the (model|method|approach|system))\b")


def cue_columns(texts: Sequence[str]) -> dict[str, Array]:
    """For each cue, which of the lower-case sentences have it."""
    whole, ends = "".join(texts), list(accumulate(map(len, texts)))
    columns = {}
    for name, cue in CUES.items():
        likely = {number for clue in cue.clues for number in _holding(clue, whole, ends)}
        columns[name] = np.zeros(len(texts), bool)
        columns[name][[number for number in likely if cue.pattern.search(texts[number])]] = True
    return columns | {"continues": np.array([bool(_CONTINUES.match(text)) for text in texts])}


def _holding(clue: str, whole: str, ends: Sequence[int]) -> Iterator[int]:
    """The sentences in which the clue starts."""
    at = whole.find(clue)
    while at >= 0:
        number = bisect_right(ends, at)
        yield number
        at = whole.find(clue, ends[number])
