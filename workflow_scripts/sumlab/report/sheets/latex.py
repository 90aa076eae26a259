"""A table as LaTeX that fits an article's page, and needs only booktabs and graphicx.

Long texts wrap, and a table that is too wide or too long becomes several. Widths are only counted
in characters, so graphicx shrinks a table that turns out wider than its line. longtable is not
used, as it can neither be shrunk nor stand in a two-column article.
"""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate

from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell, Math, Number

NEEDS = "Needs the booktabs and graphicx packages."
# In characters of \footnotesize: an article's text, and one of its two columns.
PAGE_WIDTH, HALF_PAGE_WIDTH = 80, 52
SMALLEST_SCALE = 0.85  # a table that is a little too wide is shrunk rather than split
WIDEST_CELL, HEADING_WIDTH, COLUMN_GAP = 30, 10, 2
LINES_ON_A_PAGE = 35  # which leaves room for a long caption
# A longer formula stands under the table, where it has the whole width.
LONGEST_FORMULA = 24

_SHRINK_TO_FIT = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"
_ESCAPES = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    ABOVE: r"$\uparrow$", BELOW: r"$\downarrow$", "±": r"$\pm$", "–": "--", "*": "{*}",
} | {character: f"\\{character}" for character in "&%$#_{}"}  # fmt: skip
# What pdfLaTeX can set without a package. Other characters are given by their code points.
_LETTERS = "ßæøœłçåñáéíóúýćńśźàèìòùâêîôûäëïöüÿãõčěňřšž"
_SETTABLE = {*map(chr, range(32, 127)), *_LETTERS, *_LETTERS.upper(), *"‘’“”—…"}


def latex(sheet: Sheet) -> str:
    widths = [_column_width(sheet, column) for column in range(len(sheet.columns))]
    parts = [
        _tabular(sheet, columns, rows, widths)
        for columns in _columns_of_parts(sheet, widths)
        for rows in _rows_of_parts(sheet, columns)
    ]
    parts += _long_formulas(sheet)
    if sheet.has_caption:
        is_wide = sum(width + COLUMN_GAP for width in widths) > HALF_PAGE_WIDTH
        return f"% {NEEDS}\n{_floats(sheet, parts, 'table*' if is_wide else 'table')}"
    if sheet.footnote:
        parts.append(_paragraph(escape(sheet.footnote)))
    comment = " ".join(f"{sheet.title}. {sheet.note} {NEEDS}".split())
    return f"% {comment}\n{_small(parts)}\n"


def escape(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in _settable(text))


def _settable(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c if c in _SETTABLE or c in _ESCAPES else f"(U+{ord(c):04X})" for c in text)


def _floats(sheet: Sheet, parts: list[str], environment: str) -> str:
    """In an article of two columns, a `table*` spans both."""
    label = f"tab:{sheet.label or sheet.name}"
    text = escape(f"{sheet.title}. {sheet.note} {sheet.footnote}")
    captions = [rf"\caption{{{text}}}\label{{{label}}}"]
    captions += [rf"\caption{{Table~\ref{{{label}}}, continued.}}"] * (len(parts) - 1)
    begin, end = rf"\begin{{{environment}}}\centering\sloppy", rf"\end{{{environment}}}"
    return "".join(
        f"{begin}\n{_small([part])}\n{caption}\n{end}\n"
        for part, caption in zip(parts, captions, strict=True)
    )


def _small(parts: list[str]) -> str:
    body = "\\par\\medskip\n".join(parts)
    return f"{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%\n{body}\\par}}"


def _paragraph(text: str) -> str:
    return rf"{{\raggedright\noindent {text}\par}}"


def _long_formulas(sheet: Sheet) -> list[str]:
    return [
        _paragraph(f"{escape(sheet.text(row[0]))}: ${cell.latex}$")
        for row in sheet.rows
        for cell in row
        if isinstance(cell, Math) and len(cell.text) > LONGEST_FORMULA
    ]


def _wrapped(text: str, width: int = WIDEST_CELL) -> list[str]:
    return textwrap.wrap(_settable(text), width) or [""]


def _height(sheet: Sheet, cell: Cell) -> int:
    """In lines. A formula may be a fraction."""
    return 2 if isinstance(cell, Math) else len(_wrapped(sheet.text(cell)))


def _column_width(sheet: Sheet, column: int) -> int:
    """A long heading wraps rather than widen its column."""
    texts = [sheet.text(row[column]) for row in sheet.rows]
    texts += textwrap.wrap(sheet.columns[column], HEADING_WIDTH, break_long_words=False)
    widths = [1, *(len(_settable(text)) for text in texts)]
    if sheet.groups:
        widths.append(len(sheet.groups[column]) // sheet.groups.count(sheet.groups[column]))
    return min(max(widths), WIDEST_CELL)


def _columns_of_parts(sheet: Sheet, widths: Sequence[int]) -> Iterator[list[int]]:
    """Each part starts with the columns that name the rows. A group stays whole if it can."""
    if sum(width + COLUMN_GAP for width in widths) * SMALLEST_SCALE <= PAGE_WIDTH:
        yield list(range(len(widths)))
        return
    names = range(sheet.naming_columns)
    part = [*names]
    for column in range(len(names), len(widths)):
        coming = [column]
        if sheet.groups and sheet.groups[column] != sheet.groups[column - 1]:
            coming = [k for k, group in enumerate(sheet.groups) if group == sheet.groups[column]]
        if part[len(names) :] and sum(widths[k] + COLUMN_GAP for k in part + coming) > PAGE_WIDTH:
            yield part
            part = [*names]
        part.append(column)
    yield part


def _rows_of_parts(sheet: Sheet, columns: list[int]) -> Iterator[list[int]]:
    """The rows that the page shows at first. A part of a table leaves out those that are empty."""
    part, lines, is_split = list[int](), 0, len(columns) < len(sheet.columns)
    for number, row in enumerate(sheet.rows):
        if number in sheet.folded or (is_split and all(row[k] is None for k in columns[1:])):
            continue
        height = max(_height(sheet, row[column]) for column in columns)
        if part and lines + height > LINES_ON_A_PAGE:
            yield part
            part, lines = [], 0
        part.append(number)
        lines += height
    yield part


def _tabular(sheet: Sheet, columns: list[int], rows: list[int], widths: Sequence[int]) -> str:
    sides = {column: "r" if column in sheet.numeric_columns else "l" for column in columns}
    lines = [rf"\begin{{tabular}}{{{''.join(sides.values())}}}", r"\toprule"]
    if spans := sheet.spans(columns):
        lines.append(_row([rf"\multicolumn{{{n}}}{{c}}{{{escape(text)}}}" for text, n in spans]))
        ends = accumulate(n for _, n in spans)
        lines += [
            rf"\cmidrule(lr){{{end - n + 1}-{end}}}"
            for (text, n), end in zip(spans, ends, strict=True)
            if text
        ]
    headings = [_stacked(_wrapped(sheet.columns[k], widths[k]), "b", sides[k]) for k in columns]
    lines += [_row(headings), r"\midrule"]
    for number in rows:
        if number in sheet.ruled and number != rows[0]:
            lines.append(r"\midrule")
        lines.append(_row([_cell(sheet, sheet.rows[number][k]) for k in columns]))
    return "\n".join([rf"\noindent{_SHRINK_TO_FIT}{{%", *lines, r"\bottomrule", r"\end{tabular}}"])


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(sheet: Sheet, cell: Cell) -> str:
    if isinstance(cell, Math):
        return "see below" if len(cell.text) > LONGEST_FORMULA else f"${cell.latex}$"
    if not isinstance(cell, Number):
        return _stacked(_wrapped(sheet.text(cell)), "t", "l")
    text = rf"\textbf{{{cell.text}}}" if cell.is_best else cell.text
    # A box of one width keeps the digits in line, with or without a mark.
    return text if cell.mark is None else rf"{text}\makebox[.5em]{{{escape(cell.mark)}}}"


def _stacked(lines: list[str], anchor: str, side: str) -> str:
    """A cell of several lines. Its top (t) or its bottom (b) is level with the rest of the row."""
    text = r"\\".join(map(escape, lines))
    if len(lines) == 1:
        return text
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{text}\end{{tabular}}"
