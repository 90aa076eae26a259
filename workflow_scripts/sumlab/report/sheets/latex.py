"""A table as LaTeX that fits an article's page and needs only booktabs.

Long texts wrap. A table that is still too wide, or too long, becomes several.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil

from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell, Math, Number

# Widths are in ems of \footnotesize, which are 8.5 pt. An article's text is 345 pt wide.
PAGE_WIDTH, COLUMN_GAP, WIDEST_COLUMN = 40.5, 0.8, 15.0
LINES_ON_A_PAGE = 35  # which leaves room for a long caption
# A longer formula stands under the table, where it has the whole width.
LONGEST_FORMULA = 24

_ESCAPES = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    ABOVE: r"$\uparrow$", BELOW: r"$\downarrow$", "±": r"$\pm$", "–": "--", "*": "{*}",
} | {character: f"\\{character}" for character in "&%$#_{}"}  # fmt: skip
# What pdfLaTeX can set without a package. Other characters are given by their code points.
_LETTERS = "ßæøœłçåñáéíóúýćńśźàèìòùâêîôûäëïöüÿãõčěňřšž"
_SETTABLE = {*map(chr, range(32, 127)), *_LETTERS, *_LETTERS.upper(), *"‘’“”—…"}
# Upper bounds for Computer Modern; any other character takes 1.05 em.
_WIDTHS = {" .,:;'![]ijl": 0.34, "()-frst": 0.4, "0123456789/acegovxyz": 0.53, "bdhknpqu_": 0.56}
_WIDTHS |= {"ABCDEFGHIJKLNOPQRSTUVXYZ+=<>w": 0.79}
_WIDTH_OF = {character: width for group, width in _WIDTHS.items() for character in group}


def latex(sheet: Sheet) -> str:
    widths = [_column_width(sheet, column) for column in range(len(sheet.columns))]
    tabulars = [
        _tabular(sheet, columns, rows, widths)
        for columns in _column_runs(sheet, widths)
        for rows in _row_runs(sheet, columns)
    ]
    tabulars += _long_formulas(sheet)
    if not sheet.has_caption:
        comment = " ".join(f"{sheet.title}. {sheet.note} Needs the booktabs package.".split())
        if sheet.footnote:
            words = " ".join(map(_breakable, _settable(sheet.footnote).split()))
            tabulars.append(rf"{{\raggedright\noindent {words}\par}}")
        return f"% {comment}\n{_small(tabulars)}\n"
    label = f"tab:{sheet.label or sheet.name}"
    caption = f"{sheet.title}. {sheet.note} {sheet.footnote}"
    first = rf"\caption{{{escape(caption)}}}\label{{{label}}}"
    floats = [_float(tabulars[0], first)]
    continued = rf"\caption{{Table~\ref{{{label}}}, continued.}}"
    floats += [_float(tabular, continued) for tabular in tabulars[1:]]
    return "\n".join(["% Needs the booktabs package.", *floats, ""])


def _is_long(cell: Math) -> bool:
    return len(cell.text) > LONGEST_FORMULA


def _long_formulas(sheet: Sheet) -> list[str]:
    return [
        rf"{{\raggedright\noindent {escape(sheet.text(row[0]))}: ${cell.latex}$\par}}"
        for row in sheet.rows
        for cell in row
        if isinstance(cell, Math) and _is_long(cell)
    ]


def _small(tabulars: list[str]) -> str:
    body = "\\par\\medskip\n".join(tabulars)
    return f"{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%\n{body}\\par}}"


def _float(tabular: str, caption: str) -> str:
    return "\n".join(
        [r"\begin{table}\centering\sloppy", _small([tabular]), caption, r"\end{table}"]
    )


def escape(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in _settable(text))


def _settable(text: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c if c in _SETTABLE or c in _ESCAPES else f"(U+{ord(c):04X})" for c in text)


def _text_width(text: str) -> float:
    return sum(_WIDTH_OF.get(character, 1.05) for character in _settable(text))


def _cell_width(sheet: Sheet, cell: Cell) -> float:
    width = _text_width(sheet.text(cell))
    if isinstance(cell, Math):
        return WIDEST_COLUMN
    if isinstance(cell, Number):
        return width * (1.15 if cell.is_best else 1) + (0 if cell.mark is None else 0.5)
    return width


def _column_width(sheet: Sheet, column: int) -> float:
    """A heading wraps rather than widen its column."""
    widths = [_cell_width(sheet, row[column]) for row in sheet.rows]
    widths += map(_text_width, sheet.columns[column].split())
    if sheet.groups:
        widths.append(_text_width(sheet.groups[column]) / sheet.groups.count(sheet.groups[column]))
    return min(max(widths, default=0), WIDEST_COLUMN)


def _column_runs(sheet: Sheet, widths: Sequence[float]) -> Iterator[list[int]]:
    """Each run starts with the column that names the rows. A group stays whole if it can."""
    run = [0]
    for column in range(1, len(widths)):
        coming = [column]
        if sheet.groups and sheet.groups[column] != sheet.groups[column - 1]:
            coming = [k for k, group in enumerate(sheet.groups) if group == sheet.groups[column]]
        if len(run) > 1 and sum(widths[k] + COLUMN_GAP for k in run + coming) > PAGE_WIDTH:
            yield run
            run = [0]
        run.append(column)
    yield run


def _row_runs(sheet: Sheet, columns: list[int]) -> Iterator[list[int]]:
    """The rows that the page shows at first. A part of a table leaves out those that are empty."""
    run, lines, is_part = list[int](), 0, len(columns) < len(sheet.columns)
    for number, row in enumerate(sheet.rows):
        if number in sheet.folded or (is_part and all(row[k] is None for k in columns[1:])):
            continue
        # Wrapped lines are not full.
        height = max(ceil(1.3 * _cell_width(sheet, cell) / WIDEST_COLUMN) or 1 for cell in row)
        if run and lines + height > LINES_ON_A_PAGE:
            yield run
            run, lines = [], 0
        run.append(number)
        lines += height
    yield run


def _tabular(sheet: Sheet, columns: list[int], rows: list[int], widths: Sequence[float]) -> str:
    alignment = "".join("r" if column in sheet.numeric_columns else "l" for column in columns)
    lines = [rf"\noindent\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    if spans := sheet.spans(columns):
        lines.append(_line([rf"\multicolumn{{{n}}}{{c}}{{{escape(text)}}}" for text, n in spans]))
        ends = accumulate(n for _, n in spans)
        lines += [
            rf"\cmidrule(lr){{{end - n + 1}-{end}}}"
            for (text, n), end in zip(spans, ends, strict=True)
            if text
        ]
    headings = [
        _wrapped(sheet.columns[column], widths[column], "b", column in sheet.numeric_columns)
        for column in columns
    ]
    lines += [_line(headings), r"\midrule"]
    for number in rows:
        if number in sheet.ruled and number != rows[0]:
            lines.append(r"\midrule")
        lines.append(_line([_cell(sheet, sheet.rows[number][k], widths[k]) for k in columns]))
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])


def _line(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(sheet: Sheet, cell: Cell, width: float) -> str:
    if isinstance(cell, Math):
        return "see below" if _is_long(cell) else f"${cell.latex}$"
    if not isinstance(cell, Number):
        return _wrapped(sheet.text(cell), width, "t")
    text = rf"\textbf{{{cell.text}}}" if cell.is_best else cell.text
    # A box of one width keeps the digits in line, with or without a mark.
    return text if cell.mark is None else rf"{text}\makebox[.5em]{{{escape(cell.mark)}}}"


def _wrapped(text: str, width: float, anchor: str, to_the_right: bool = False) -> str:
    if _text_width(text) <= width:
        return escape(text)
    words = [_breakable(word) for word in _settable(text).split()]
    side = r"\raggedleft" if to_the_right else r"\raggedright"
    return rf"\parbox[{anchor}]{{{width + 0.05:.2f}em}}{{{side} {' '.join(words)}\strut}}"


def _breakable(word: str) -> str:
    """A word that is wider than any column may break anywhere."""
    if _text_width(word) <= WIDEST_COLUMN:
        return escape(word)
    return r"\allowbreak{}".join(map(escape, word))
