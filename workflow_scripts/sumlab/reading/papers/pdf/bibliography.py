"""A PDF's bibliography, cut into its entries by their labels, or else by their indents."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from sumlab.reading.papers import entries, roles
from sumlab.reading.papers.pdf.blocks import SAME_SIZE
from sumlab.reading.papers.pdf.lines import Line

_MOST_LINES = 30  # of one entry
_FEWEST_WITHOUT_A_HEADING = 3
_LABEL_AT_THE_END = re.compile(r"(?:^|\t)(\d{1,3}\.|\[\d{1,3}\])$")
_FIRST_LABEL = re.compile(r"(\[1\]|\(1\)|1\.?)\s*[A-Z]")


def references_in(pages: list[list[Line]]) -> list[str]:
    """Each as printed, with its line breaks."""
    tidied = (_with_labels_in_place(_without_margins(page)) for page in pages)
    lines = [line for page in tidied for line in page if line.text]
    headed = [at + 1 for at, line in enumerate(lines) if _is_the_heading(line.text)]
    if best := max((_references(lines[at:]) for at in headed), key=_dated, default=[]):
        return best
    # Some journals print no heading.
    firsts = [at for at, line in enumerate(lines) if _FIRST_LABEL.match(line.text)]
    lists = (_references(lines[at:], must_have_labels=True) for at in firsts)
    dated = [each for each in lists if _dated(each) >= 0.7 * len(each)]
    best = max(dated, key=_dated, default=[])
    return best if len(best) >= _FEWEST_WITHOUT_A_HEADING else []


def _without_margins(page: list[Line]) -> list[Line]:
    """A running head that is on too few pages to be known would land within an entry."""
    heights = sorted(line.y for line in page)

    def stands_apart(line: Line) -> bool:
        if min(line.y - heights[0], heights[-1] - line.y) > 1:
            return False
        distances = [abs(y - line.y) for y in heights if abs(y - line.y) > 1]
        return min(distances, default=0) > 2.6 * line.size

    return [
        line
        for line in page
        if not stands_apart(line) or _is_the_heading(line.text) or entries.LABEL.match(line.text)
    ]


def _with_labels_in_place(page: list[Line]) -> list[Line]:
    """Labels that hang into the gutter have been read with the left column."""
    page = list(page)
    for at, line in enumerate(page):
        if label := _LABEL_AT_THE_END.search(line.text):
            beside = (
                k
                for k, other in enumerate(page)
                if abs(other.y - line.y) < line.size and 0 < other.left - line.right < 3 * line.size
            )
            if (
                own := min(beside, key=lambda k: abs(page[k].y - line.y), default=None)
            ) is not None:
                page[own] = replace(page[own], text=f"{label[1]} {page[own].text}")
                page[at] = replace(line, text=line.text[: label.start()])
    return page


def _is_the_heading(text: str) -> bool:
    """It may be letter-spaced."""
    spellings = (text.replace("\t", " ").strip(" ."), "".join(text.split()))
    return len(text) < 40 and any(map(roles.names_a_bibliography, spellings))


def _dated(references: list[str]) -> int:
    return sum(bool(entries.year_in(reference)) for reference in references)


def _references(lines: list[Line], must_have_labels: bool = False) -> list[str]:
    lines = _up_to_its_end(lines)
    texts = [line.text.replace("\t", " ") for line in lines]
    labelled = entries.labelled_starts(texts)
    starts = labelled or ([] if must_have_labels else _unlabelled_starts(lines))
    spans = pairwise([*starts, len(lines)])
    references = ["\n".join(texts[start:end][:_MOST_LINES]) for start, end in spans]
    return [each for each in references if labelled or entries.year_in(each) or len(each) < 400]


def _up_to_its_end(lines: list[Line]) -> list[Line]:
    """Without the notes, figures and other text that stand among the entries in another size."""
    sizes = Counter(line.size for line in lines[:12])
    size = max(sizes, key=sizes.__getitem__, default=0)
    kept: list[Line] = []
    for line in lines:
        is_larger = line.size > size + 2 * SAME_SIZE
        is_a_heading = is_larger and re.fullmatch(r"[A-Z\d][\w .:-]{5,70}\w", line.text)
        if len(kept) > 1 and (is_a_heading or roles.APPENDIX.fullmatch(line.text)):
            break
        if abs(line.size - size) <= 2 * SAME_SIZE:
            kept.append(line)
    return kept


def _unlabelled_starts(lines: list[Line]) -> list[int]:
    hanging = [(a.left, b.left) for a, b in pairwise(lines) if _hangs(a, b)]
    has_indents = len(hanging) >= len(lines) / 10
    starts = [0] if lines else []
    for at, (before, line) in enumerate(pairwise(lines), 1):
        # The columns of each page may have other edges, so the nearest indents count.
        near = lines[max(at - 8, 0) : at + 9]
        edges = [(a.left, b.left) for a, b in pairwise(near) if has_indents and _hangs(a, b)]
        is_outer = any(abs(line.left - outer) < line.size / 4 for outer, _ in edges)
        is_inner = any(abs(line.left - inner) < line.size / 4 for _, inner in edges)
        if is_outer != is_inner:
            is_first = is_outer
        else:
            so_far = " ".join(each.text for each in lines[starts[-1] : at])
            follows_a_gap = 1.55 * line.size < line.y - before.y < 3 * line.size
            is_first = entries.opens_an_entry(so_far, line.text) or (
                follows_a_gap and before.text.endswith(".") and bool(entries.year_in(so_far))
            )
        starts += [at] if is_first else []
    return starts


def _hangs(first: Line, second: Line) -> bool:
    is_below = 0 < second.y - first.y < 2.6 * first.size
    return is_below and 0.4 * first.size < second.left - first.left < 4 * first.size
