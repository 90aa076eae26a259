"""From a page's characters to its lines, in the order in which they are read."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from sumlab.reading.papers.pdf.typeface import UNKNOWN, Glyph
from sumlab.text.superscripts import lowered, raised

# Gaps, in ems: between words, between columns or beside a line's number, and between cells.
_SPACE, _GUTTER, _CELL = 0.14, 0.75, 0.95
_PROSE_LENGTH = 25  # characters in a line
_THREE_FIGURES = re.compile(r"(?: [-−+]?[\d.]*\d%?){3}(?!\S)")


@dataclass
class Line:
    """A tab stands for a wide gap."""

    text: str
    left: float
    right: float
    y: float
    size: float
    fonts: Counter[str]
    lead: str  # the words before the first change of font
    is_run_on: bool = False  # it carries on the paragraph of the line above; `blocks` finds that

    @property
    def has_cells(self) -> bool:
        return "\t" in self.text or _THREE_FIGURES.search(self.text) is not None


def lines_of(glyphs: list[Glyph]) -> list[Line]:
    pieces = [_line(run) for run in _runs(_with_unknowns_level(glyphs))]
    prose = [piece for piece in pieces if len(piece.text) >= _PROSE_LENGTH]

    def is_line_number(piece: Line) -> bool:
        if not piece.text.isdecimal() or not prose:
            return False
        return not any(p.left - 1 < piece.right and piece.left < p.right for p in prose)

    return list(_in_order([piece for piece in pieces if not is_line_number(piece)]))


def _with_unknowns_level(glyphs: list[Glyph]) -> list[Glyph]:
    """An unknown character may be a tall bracket or a prime, far off the baseline, and must not
    break its line. Several in a row count as one."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        em = glyph.style.size
        near = (
            [g for g in kept[-8:] if abs(g.y - glyph.y) < 1.2 * em] if glyph.text == UNKNOWN else []
        )
        if not near or abs(glyph.left - near[-1].right) > 2 * em:
            kept.append(glyph)
        elif kept[-1].text == UNKNOWN:
            kept[-1] = replace(kept[-1], right=max(kept[-1].right, glyph.right))
        else:
            like_it = [g for g in near if g.style.size > em - 1] or near
            kept.append(replace(glyph, y=like_it[-1].y))
    return kept


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Characters that follow each other on one baseline, or just above or below it."""
    start, largest = 0, 0
    for at, (before, glyph) in enumerate(pairwise(glyphs), 1):
        em = max(glyphs[largest].style.size, glyph.style.size)
        is_level = abs(glyph.y - glyphs[largest].y) <= 0.6 * em
        if not is_level or not -3 * em < glyph.left - before.right <= _GUTTER * before.style.size:
            yield glyphs[start:at]
            start = largest = at
        elif glyph.style.size > glyphs[largest].style.size:
            largest = at
    yield from [glyphs[start:]] if glyphs else []


def _line(run: list[Glyph]) -> Line:
    sizes = Counter(glyph.style.size for glyph in run)
    # The largest common size, since scripts can be most of a formula.
    size = max(size for size in sizes if sizes[size] >= max(sizes.values()) / 3)
    y = Counter(glyph.y for glyph in run if glyph.style.size == size).most_common(1)[0][0]
    for before, glyph in pairwise(run):
        gap = (glyph.left - before.right) / max(size, 1)
        if before.style != glyph.style or abs(before.y - glyph.y) > 0.1:
            glyph.follows_a_space = gap > _SPACE

    def level(glyph: Glyph) -> int:
        if glyph.style.size > 0.87 * size or abs(glyph.y - y) < 0.08 * size:
            return 0
        return 1 if glyph.y < y else -1

    text = ""
    for height, glyphs in groupby(run, level):
        part = _text(list(glyphs))
        space = " " if part.startswith(" ") else ""
        text += part if height == 0 else space + (raised(part) if height > 0 else lowered(part))
    fonts = Counter(glyph.style.font for glyph in run if glyph.text.isalpha())
    first_font = next(iter(fonts), "")
    changes = (k for k, g in enumerate(run) if g.text.isalpha() and g.style.font != first_font)
    lead = _text(run[: next(changes, len(run))]).strip()
    return Line(text.strip(), run[0].left, max(g.right for g in run), y, size, fonts, lead)


def _text(glyphs: list[Glyph]) -> str:
    return "".join(f" {glyph.text}" if glyph.follows_a_space else glyph.text for glyph in glyphs)


def _in_order(pieces: list[Line]) -> Iterator[Line]:
    """From the top down. Between the rows that cross a gutter, the left column comes first."""
    gutter = _gutter(pieces)
    if gutter is None:
        yield from map(_joined, _rows(pieces))
        return

    def crosses(row: list[Line]) -> bool:
        """A line that is a little too long for its column does not."""
        return any(piece.left < gutter < piece.right - 2 * piece.size for piece in row)

    for is_across, rows in groupby(_rows(pieces), crosses):
        band = [piece for row in rows for piece in row]
        if is_across:
            yield from _in_order(band) if len(band) < len(pieces) else map(_joined, _rows(band))
        else:
            yield from _in_order([piece for piece in band if piece.left < gutter])
            yield from _in_order([piece for piece in band if piece.left >= gutter])


def _gutter(pieces: list[Line]) -> float | None:
    """The place that has the most prose on both sides of it."""
    prose = [piece for piece in pieces if len(piece.text) >= _PROSE_LENGTH]
    lefts, rights = sorted(piece.left for piece in prose), sorted(piece.right for piece in prose)

    def lines_on_each_side(x: float) -> int:
        return min(bisect(rights, x), len(lefts) - bisect(lefts, x))

    best = max((left - 3 for left in lefts), key=lines_on_each_side, default=0)
    return best if lines_on_each_side(best) >= 3 else _gutter_beside_a_table(pieces, prose)


def _gutter_beside_a_table(pieces: list[Line], prose: list[Line]) -> float | None:
    """A column of prose has straight edges, and a table may fill all of the other column."""
    edges = Counter((round(piece.left), round(piece.right)) for piece in prose)
    (left, right), count = (edges.most_common(1) or [((0, 0), 0)])[0]
    for side in (
        [piece for piece in pieces if piece.left > right],
        [piece for piece in pieces if piece.right < left],
    ):
        if min(count, len(side)) >= 5:
            start, end = min(piece.left for piece in side), max(piece.right for piece in side)
            if end - start > (right - left) / 2:  # wider than the labels of a list
                return max(start, left) - 3
    return None


def _rows(pieces: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for piece in sorted(pieces, key=lambda piece: piece.y):
        if not rows or piece.y - rows[-1][0].y > 0.4 * min(piece.size, rows[-1][0].size):
            rows.append([])
        rows[-1].append(piece)
    return rows


def _joined(row: list[Line]) -> Line:
    row = sorted(row, key=lambda piece: piece.left)
    longest, text = max(row, key=lambda piece: len(piece.text)), row[0].text
    for before, piece in pairwise(row):
        is_a_number = before is row[0] and len(before.text) < 8 and piece is longest
        is_wide = piece.left - before.right > _CELL * longest.size and not is_a_number
        text += ("\t" if is_wide else " ") + piece.text
    fonts = sum((piece.fonts for piece in row), Counter[str]())
    return Line(text, row[0].left, row[-1].right, longest.y, longest.size, fonts, row[0].lead)
