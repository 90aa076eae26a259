"""Marks that give an entry's label: [3-7], [Och99], (3, 4) and raised numbers."""

import re
from collections.abc import Sequence

from sumlab.reading.papers.anchors import Anchor
from sumlab.reading.papers.entries import Entry
from sumlab.text.superscripts import CITATION_MARK

_LEVELLED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻–−—‐‑", "0123456789------")
_RAISED = r"[⁰¹²³⁴-⁹]{1,3}"
_NUMBERS = r"\d{1,3}(?: ?[,;–−—-]{1,2} ?\d{1,3})*"
_LONGEST_RANGE = 100
# The words that a number of something else follows.
_POINTER = re.compile(
    r"(?i:\b(?:eqs?|eqns?|equations?|formulas?|figs?|figures?|tables?|steps?|examples?|sections?)"
    r"\.? ?| (?:interval|range|vector|array|shape) |[∈=×] ?)$"
)
_UNIT = r"(?<!meter|metre|miles)(?<!mile|inch|feet|foot|yard)(?<!meters|metres|inches|second)"
# After a letter or two, as in x[1], it is an index.
BRACKETS = re.compile(r"(?<!\b[^\W\d_])(?<!\b[a-z]{2})\[[^\[\]]{1,200}\](?: ?[–−—-] ?\[\d{1,3}\])?")
# A paper has one style, so each of these counts only where it finds the most.
STYLES = (
    BRACKETS,
    re.compile(
        rf"(?:(?<=[^\W\d_⁰¹²³⁴-⁹]{{3}}){_UNIT}|(?<=[^\d⁰¹²³⁴-⁹][.,;:!?])|(?<=\d{{4}}[.,])"
        rf"|(?<=[)\]”\"%])) ?{_RAISED}(?:[,⁻] ?{_RAISED})*+(?![⁰¹²³⁴-⁹⁺⁻]|[a-z])"
    ),
    re.compile(rf"(?<=[^\W\d_] |[.,)] )\((?:refs?\.? )?{_NUMBERS}\)"),
    CITATION_MARK,
)
_LOCATOR = re.compile(r",? ?\b(?:pp?|ch|chap|chapter|sec|section|theorem|table|fig)\b\.? .*", re.I)


class Labels:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._places = {_bare(entry.key): at for at, entry in enumerate(entries) if entry.key}

    def marks_in(self, text: str, style: re.Pattern[str]) -> list[Anchor]:
        """A mark with a number that no entry has is kept, without that target."""
        marks = []
        for found in style.finditer(text):
            if _POINTER.search(text[max(found.start() - 12, 0) : found.start()]):
                continue
            labels = self._labels_of(found[0])
            targets = tuple(self._places[label] for label in labels if label in self._places)
            are_numbers = all(label.isdecimal() and 0 < int(label) < 1000 for label in labels)
            if self._opens_its_entry(targets, text[found.end() : found.end() + 20]):
                continue
            if labels and (are_numbers or len(targets) == len(labels)):
                marks.append(Anchor(found.start(), found.end(), targets))
        return marks

    def _opens_its_entry(self, targets: tuple[int, ...], following: str) -> bool:
        """A bibliography without a heading is also read as prose."""
        words = following.strip()[:15]
        return len(words) == 15 and any(self._entries[k].reference[:15] == words for k in targets)

    def unknown_in(self, mark: str) -> list[str]:
        return [label for label in self._labels_of(mark) if label not in self._places]

    def within_ranges(self, mark: str) -> list[int]:
        """A reader's own links lead only to the two ends of a range."""
        ranges = re.findall(r"(?<!\d)\d{1,3}[\] ]*-+[\[ ]*\d{1,3}(?!\d)", mark.translate(_LEVELLED))
        labels = [] if re.search(r"[^\W\d_]", mark.translate(_LEVELLED)) else ranges
        found = (label for each in labels for label in self._labels_of(each))
        return [self._places[label] for label in found if label in self._places]

    def _labels_of(self, mark: str) -> list[str]:
        inner = re.sub(r"[\[\]()]", "", mark.translate(_LEVELLED))
        if _bare(inner) in self._places:
            return [_bare(inner)]
        inner = re.sub(r"^(?:refs?\.?|see|e\.g\.,?|cf\.) ", "", _LOCATOR.sub("", inner))
        labels: list[str] = []
        for part in map(_bare, re.split(r"[,;]| and ", inner)):
            ends = re.fullmatch(r"(\d{1,3})-+(\d{1,3})", part)
            if ends and 0 < int(ends[2]) - int(ends[1]) < _LONGEST_RANGE:
                labels += map(str, range(int(ends[1]), int(ends[2]) + 1))
            elif part:
                labels.append(part)
        return labels


def _bare(label: str) -> str:
    return "".join(label.replace("⁺", "+").split()).strip(".")
