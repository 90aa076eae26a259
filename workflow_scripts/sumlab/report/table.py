"""The table for a paper as an object, which prints itself in a terminal, a notebook and LaTeX."""

import textwrap
from html import escape

from tabulate import SEPARATING_LINE, tabulate

from sumlab.core.errors import InputError
from sumlab.report.paper_table import Corpora, measures_in, paper_sheet
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import Cell, Interval, Number, Paired
from sumlab.report.sheets.latex import latex
from sumlab.report.slice_table import slice_sheet

CAPTION_WIDTH = 100


class Table:
    """Systems with their scores, best first. `sumlab.table` makes one.

    `print(table)` shows it as text, and a notebook shows it as HTML. Both have each figure's 95%
    interval, and an arrow where the figure differs significantly from the baseline's. Scores that
    were compared `by` a column have a second table, with each of its values.

    Examples
    --------
    >>> import sumlab
    >>> scores = sumlab.compare({"a": ["The dam broke."]}, ["The old dam broke in May."])
    >>> "66.7" in sumlab.table(scores).latex()
    True
    """

    def __init__(self, corpora: Corpora, task: str) -> None:
        self._corpora, self._task = corpora, task
        self._sheets()  # an error should come from the call that asked for the table

    def latex(self, intervals: bool = False) -> str:
        """The table as LaTeX with its caption, as a study's report has it.

        Parameters
        ----------
        intervals : bool
            Whether each figure has its 95% interval beside it.
        """
        return "".join(map(latex, self._sheets(with_intervals=intervals)))

    def differences(self) -> str:
        """Each system's differences from the baseline, with their paired tests, as text."""
        return "\n\n".join(filter(None, map(self._differences_on, self._corpora)))

    def __str__(self) -> str:
        sheets = self._sheets(with_intervals=True, with_bold=False)
        return "\n\n".join(f"{as_text(s)}\n{wrapped(f'{s.title}. {s.note}')}" for s in sheets)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return "".join(map(_as_html, self._sheets(with_intervals=True)))

    def _sheets(self, with_intervals: bool = False, with_bold: bool = True) -> list[Sheet]:
        """The table, and those of any slices."""
        sheet = paper_sheet(self._corpora, self._task, False, with_intervals, with_bold)
        if sheet is None:
            raise InputError(f"there are no scores for the task '{self._task}' to make a table of")
        sheets = [sheet]
        for name, each in self._corpora.items() if self._task == "summarization" else ():
            if sliced := slice_sheet(each, with_intervals, with_bold):
                if len(self._corpora) > 1:
                    sliced.title, sliced.label = (
                        f"{sliced.title}, on {name}",
                        slug(sliced.name, name),
                    )
                sheets.append(sliced)
        return sheets

    def _differences_on(self, corpus: str) -> str:
        comparison, task = self._corpora[corpus], self._task
        measures = [each for each in measures_in(comparison, task, False) if each.tested]
        cells: dict[str, dict[str, str]] = {}
        for measure in measures:
            usual = comparison.baseline_for(task, measure)
            pairs = [(score, usual) for score in comparison.shown(task, measure)]
            for score in comparison.set_apart(task, metric=measure.name):
                pairs += [(score, baseline) for baseline in comparison.baselines([score])]
            for score, baseline in pairs:
                if test := comparison.test(score, baseline):
                    pair = f"{score['system']} against {baseline}"
                    cells.setdefault(pair, {})[measure.label] = Paired(test, measure).text
        if not cells:
            return ""
        labels = [measure.label for measure in measures]
        rows = [[pair, *(own.get(label, "") for label in labels)] for pair, own in cells.items()]
        note = "p is Holm's."
        if any(", d = " in text for row in rows for text in row[1:]):
            note += " d is the difference that these documents would detect four times in five."
        headings = [f"Difference on {corpus}" if corpus else "Difference", *labels]
        return f"{tabulate(rows, headings, disable_numparse=True)}\n{note}"


def as_text(sheet: Sheet) -> str:
    headings, rows = _with_intervals_joined(sheet)
    lines: list[list[str] | str] = []
    for number, row in enumerate(rows):
        lines += [SEPARATING_LINE] if number in sheet.ruled else []
        lines.append([text for text, _ in row])
    return tabulate(lines, headings, disable_numparse=True)


def _as_html(sheet: Sheet) -> str:
    headings, rows = _with_intervals_joined(sheet)
    lines = ["".join(f"<th>{escape(heading)}</th>" for heading in headings)]
    lines += ["".join(f"<td>{_html(*cell)}</td>" for cell in row) for row in rows]
    caption = escape(f"{sheet.title}. {sheet.note}")
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table><p>{caption}</p>"


def wrapped(caption: str) -> str:
    return textwrap.fill(caption, CAPTION_WIDTH, break_on_hyphens=False)


def _with_intervals_joined(sheet: Sheet) -> tuple[list[str], list[list[tuple[str, bool]]]]:
    """The headings and the rows. Each cell is a text, with whether it is the best."""
    columns = range(len(sheet.columns))
    intervals = {k for k in columns if any(isinstance(row[k], Interval) for row in sheet.rows)}
    kept = [column for column in columns if column not in intervals]

    def joined(row: list[Cell], column: int) -> tuple[str, bool]:
        cell, interval = row[column], row[column + 1] if column + 1 in intervals else None
        if not isinstance(cell, Number):
            return sheet.text(cell), False
        text = cell.text + (cell.mark or "")
        if isinstance(interval, Interval):
            text += " [undefined]" if interval.low is None else f" {interval.text}"
        return text, cell.is_best

    groups = sheet.groups or [""] * len(sheet.columns)
    headings = [f"{groups[k]} {sheet.columns[k]}".strip() for k in kept]
    return headings, [[joined(row, column) for column in kept] for row in sheet.rows]


def _html(text: str, is_best: bool) -> str:
    return f"<b>{escape(text)}</b>" if is_best else escape(text)
