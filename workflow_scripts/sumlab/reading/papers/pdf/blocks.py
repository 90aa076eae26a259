"""Lines that stand together: a paragraph or a part of one, a heading, a caption, a formula."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from sumlab.core.documents import CELL_BREAK
from sumlab.reading.papers import roles
from sumlab.reading.papers.pdf.lines import Line

SAME_SIZE = 0.45  # in points
_RELATION = re.compile(r"[=≈≤≥<>∝∑∈→]|\t\(\d+\.?\d*[a-z]?\)$")
_BETWEEN_CELLS = re.compile(r"\t|(?<=[\d%]) (?=[-−+]?\.?\d)| (?=[-−+]?[\d.]+%?\t)")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}[,.;:]?(?!\S)")

Edges = tuple[float, float]  # of a column: left and right


@dataclass
class Block:
    lines: list[Line]
    page: int
    is_display: bool  # a formula, or rows of a table
    follows_a_gap: bool
    stops_short: bool = False  # its last line leaves room for the next one's first word

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines).replace("\t", " ")

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def fonts(self) -> Counter[str]:
        return sum((line.fonts for line in self.lines), Counter[str]())

    @property
    def rows(self) -> list[str]:
        """Its lines as the rows of a table. Narrow columns of figures are only a space apart."""
        return [_BETWEEN_CELLS.sub(CELL_BREAK, line.text) for line in self.lines]

    @property
    def is_formula(self) -> bool:
        return self.is_display and any(_RELATION.search(line.text) for line in self.lines)


def blocks_of(pages: list[list[Line]]) -> list[Block]:
    spacing = _usual_spacing(pages)
    return [block for n, lines in enumerate(pages) for block in _blocks(lines, n, spacing)]


def _usual_spacing(pages: list[list[Line]]) -> float:
    """From one baseline to the next, in ems. A manuscript may be double-spaced."""
    steps = [
        (line.y - before.y) / line.size
        for lines in pages
        for before, line in pairwise(lines)
        if line.size == before.size > 0 and line.y > before.y and len(before.text) > 30
    ]
    return max(median([step for step in steps if step < 2.7] or [2]), 1.15)


def _blocks(lines: list[Line], page: int, spacing: float) -> Iterator[Block]:
    edges = [_column_edges(lines, at) for at in range(len(lines))]
    is_display = [_is_display(line, *edge) for line, edge in zip(lines, edges, strict=True)]
    _mark_paragraphs(lines, edges, is_display, spacing)
    block = None
    for at, (line, (left, right)) in enumerate(zip(lines, edges, strict=True)):
        is_alike = block and block.is_display == is_display[at] and _goes_on(block, line, spacing)
        if block and (line.is_run_on or is_alike):
            block.lines.append(line)
        else:
            yield from [block] if block else []
            follows_a_gap = not at or not _is_next(lines[at - 1], line, spacing)
            block = Block([line], page, is_display[at], follows_a_gap)
        block.stops_short = right - line.right > max(0.25 * (right - left), 7 * line.size)
    yield from [block] if block else []


def _column_edges(lines: list[Line], at: int) -> Edges:
    near = lines[max(at - 2, 0) : at + 3]
    around = [other for other in near if _share_a_column(other, lines[at])]
    return min(other.left for other in around), max(other.right for other in around)


def _mark_paragraphs(
    lines: list[Line], edges: list[Edges], is_display: list[bool], spacing: float
) -> None:
    """Its place decides that a line is part of a paragraph, whatever its words and its type look
    like. A line of citations or of figures would otherwise pass for a row of a table."""

    def is_wrapped(at: int) -> bool:
        return 0 < at < len(lines) and _is_wrapped(lines[at - 1], lines[at], edges[at - 1], spacing)

    # From the bottom up, for the line that opens a paragraph or a column.
    for at in reversed(range(len(lines) - 1)):
        is_like_the_next = abs(lines[at].size - lines[at + 1].size) <= SAME_SIZE
        is_level = abs(lines[at].left - lines[at + 1].left) < 2.5 * lines[at].size
        if is_wrapped(at + 1) and not is_display[at + 1] and is_like_the_next and is_level:
            is_display[at] = is_display[at] and not any(map(_is_prose, lines[at + 1 : at + 3]))
    for at, line in enumerate(lines):
        if is_wrapped(at) and not is_display[at - 1] and _carries_on(lines, at, is_wrapped(at + 1)):
            line.is_run_on, is_display[at] = True, False


def _is_wrapped(last: Line, line: Line, edges: Edges, spacing: float) -> bool:
    """Whether `line` starts right under `last`, which had no room left for its first word."""
    left, right = edges
    em = max(last.size, line.size, 1)
    first_word = len(line.text.split(maxsplit=1)[0]) if line.text else 0
    is_full = right - last.right < (first_word + 1) * em / 2
    is_justified = abs(line.right - last.right) < em / 10 and abs(line.left - last.left) < 3 * em
    is_flush = min(abs(line.left - last.left), abs(line.left - left)) < em / 2
    is_close = 0.5 < (line.y - last.y) / em < spacing + 0.2
    is_long = last.right - last.left > 12 * em
    return is_close and is_long and (is_justified or (is_full and is_flush))


def _carries_on(lines: list[Line], at: int, is_wrapped_too: bool) -> bool:
    """A heading or a footnote may also stand right under a full line, but in a type of its own, and
    with no more of the paragraph after it."""
    last, line = lines[at - 1], lines[at]
    if roles.is_abstract(line.text) or roles.names_a_bibliography(line.text):
        return is_wrapped_too
    if abs(line.size - last.size) > SAME_SIZE:
        others = lines[at + 1 : at + 2] if is_wrapped_too else []
        returns = last.is_run_on and abs(lines[at - 2].size - line.size) <= SAME_SIZE
        return returns or any(abs(other.size - last.size) <= SAME_SIZE for other in others)
    if roles.is_caption(line.text) and not _is_prose(last):
        return False
    ends_a_word = last.text.endswith("-") and line.text[:1].islower()
    # Wide gaps make it a row under a table's head, unless the spaces of prose were stretched.
    if line.has_cells and not ends_a_word:
        has_prose_below = is_wrapped_too and _is_prose(lines[at + 1])
        if not has_prose_below and not (_is_prose(last) and last.is_run_on):
            return False
    shares_a_font = not line.fonts or not line.fonts.keys().isdisjoint(last.fonts)
    is_mid_sentence = last.is_run_on and not last.text.endswith((".", "?", "!"))
    return shares_a_font or is_mid_sentence or (is_wrapped_too and last.is_run_on)


def _is_prose(line: Line) -> bool:
    return not line.has_cells and roles.lower_case_share(line.text) >= 0.5


def _share_a_column(one: Line, other: Line) -> bool:
    return abs(one.y - other.y) <= 2 * one.size or (
        one.left < other.right and other.left < one.right
    )


def _is_display(line: Line, left: float, right: float) -> bool:
    """`left` and `right` are the edges of its column."""
    cells, tokens = line.text.count("\t") + 1, len(line.text.split())
    is_wordy = len(_WORD.findall(line.text)) >= 0.4 * tokens
    is_full = line.right - line.left > max(right - left - 2 * line.size, 17 * line.size)
    # A loose line of prose has wide gaps too.
    if is_wordy and roles.lower_case_share(line.text) >= (0.4 if is_full else 0.7):
        return False
    if cells > 2 or (cells == 2 and not (is_wordy and is_full)):
        return True
    return not is_wordy and line.left - left > 2.5 * line.size


def _is_next(last: Line, line: Line, spacing: float) -> bool:
    return 0 < (line.y - last.y) / max(line.size, 1) < spacing + 0.45


def _goes_on(block: Block, line: Line, spacing: float) -> bool:
    last = block.lines[-1]
    if abs(line.size - last.size) > SAME_SIZE or not _is_next(last, line, spacing):
        return False
    if roles.is_abstract(last.text) or roles.names_a_bibliography(last.text):
        return False
    has_other_fonts = line.fonts and last.fonts and line.fonts.keys().isdisjoint(last.fonts)
    is_mid_sentence = line.text[:1].islower()
    return is_mid_sentence or not (has_other_fonts or block.stops_short)
