"""The table for a paper: figures in points, marks for the tests, and the best in bold.

A study's report, `sumlab compare` and `sumlab.table` all show this one table.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sumlab.core.counts import RATED, Measure, Row
from sumlab.evaluation.comparison import MAIN, Comparison
from sumlab.evaluation.ranking import by_mean_rank, is_ranked
from sumlab.metrics.words import LENGTH
from sumlab.report.paper_caption import TOPLINE, caption, published_in, title
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import Cell, Interval, Number, mark

USUAL = {
    "summarization": ("rouge1_f1", "rouge2_f1", "rougeL_f1"),
    "linking": ("sentence_precision", "sentence_recall", "sentence_f1"),
    "facets": ("facet_macro_f1", "facet_f1"),
}
Corpora = Mapping[str, Comparison]  # by name


class Column(NamedTuple):
    corpus: str
    heading: str
    cells: Mapping[str, Cell]  # by the row's name


def paper_sheet(
    corpora: Corpora,
    task: str,
    is_part: bool = False,
    with_intervals: bool = False,
    with_bold: bool = True,
) -> Sheet | None:
    """With several corpora, each has a group of columns. `is_part` is for one of them alone."""
    corpora = {n: each for n, each in corpora.items() if each.table_of(task) or each.design.apart}
    if not corpora:
        return None
    with_length = len(corpora) == 1
    measures = {name: measures_in(each, task, with_length) for name, each in corpora.items()}
    columns = []
    for name, comparison in corpora.items():
        for measure in measures[name]:
            heading = measure.label.replace("ROUGE-", "R-")
            columns.append(Column(name, heading, cells_of(comparison, task, measure, with_bold)))
            if with_intervals and measure.tested:
                intervals = intervals_of(comparison, task, measure)
                columns.append(Column(name, f"{heading} interval", intervals))
    blocks = [_systems(corpora, task), *_bounds(corpora, task)]
    names = [name for block in blocks for name in block]
    most_bold = max((sum(map(_is_bold, each.cells.values())) for each in columns), default=0)
    kind = "intervals" if with_intervals else "paper"
    return Sheet(
        f"{kind}-{task}",
        title(corpora, task),
        ["System", *(column.heading for column in columns)],
        [[name, *(column.cells.get(name) for column in columns)] for name in names],
        caption(corpora, task, names, measures, most_bold, with_intervals),
        groups=["", *(column.corpus for column in columns)] if len(corpora) > 1 else None,
        ruled={names.index(block[0]) for block in blocks[1:] if block} - {0},
        has_caption=True,
        label=f"{kind}-{task}-{slug(*corpora)}" if is_part else "",
    )


def measures_in(comparison: Comparison, task: str, with_length: bool) -> list[Measure]:
    """As asked, or the usual ones that there are figures for."""
    names = [*USUAL[task], comparison.objective(task).name]
    if task == "summarization":
        names += [m.name for m in comparison.design.measures[task] if m.name.startswith(RATED)]
        names += [LENGTH.name] if with_length else []
        scored = {row["metric"] for row in comparison.find(task=task, split=comparison.split)}
        names = list(comparison.design.columns) or [name for name in names if name in scored]
    return [comparison.measure(task, name) for name in dict.fromkeys(names)]


def _systems(corpora: Corpora, task: str) -> list[str]:
    """As asked, or best first."""
    first = next(iter(corpora.values()))
    if asked := first.asked_rows(task):
        rows = (row for each in corpora.values() for row in each.find(task=task, split=each.split))
        scored = {row["system"] for row in rows}
        return [name for name in asked if name in scored]
    ordered = by_mean_rank(each.shown(task) for each in corpora.values())
    # One that lacks the objective still has the other measures.
    others = [
        row["system"]
        for each in corpora.values()
        for row in each.table_of(task)
        if not each.is_folded(task, row["system"])
    ]
    return list(dict.fromkeys([*ordered, *others, *first.design.apart]))


def _bounds(corpora: Corpora, task: str) -> list[list[str]]:
    """The published rows, and the topline's."""
    papers = [paper for each in corpora.values() for paper in published_in(each, task)]
    has_topline = any(_toplines(each, task) for each in corpora.values())
    return [list(dict.fromkeys(map(_label, papers))), [TOPLINE] if has_topline else []]


def _toplines(comparison: Comparison, task: str, **wanted: str) -> list[Row]:
    scope = {"task": task, "split": comparison.split, "reference": MAIN[task][1]}
    return comparison.find(system=TOPLINE, protocol=TOPLINE, **scope, **wanted)


def _label(paper: Row) -> str:
    return f"{paper['name']} (published)"


def cells_of(
    comparison: Comparison, task: str, measure: Measure, with_bold: bool
) -> dict[str, Cell]:
    """By the row's name."""
    ranked = comparison.shown(task, measure)
    if asked := comparison.asked_rows(task):
        ranked = [row for row in comparison.ranked(task, measure) if row["system"] in asked]
    bounds = {_label(paper): paper.get(measure.name) for paper in published_in(comparison, task)}
    for row in _toplines(comparison, task, metric=measure.name):
        bounds[TOPLINE] = row["value"]
    no_mark = "" if measure.tested else None
    cells: dict[str, Cell] = {
        name: _points(value, measure)._replace(mark=no_mark)
        for name, value in bounds.items()
        if value is not None
    }
    baseline = comparison.baseline_for(task, measure)
    contenders = list(filter(is_ranked, ranked)) if with_bold else []
    best = _points(contenders[0]["value"], measure).text if contenders[1:] else None
    for row in ranked + comparison.set_apart(task, metric=measure.name):
        cell = _points(row["value"], measure)
        if measure.tested:
            is_best = cell.text == best and row in contenders
            cell = cell._replace(mark=mark(comparison.test(row, baseline)), is_best=is_best)
        cells[row["system"]] = cell
    return cells


def _is_bold(cell: Cell) -> bool:
    return isinstance(cell, Number) and cell.is_best


def _points(value: float, measure: Measure) -> Number:
    """In its CSV file too."""
    return Number(round(100 * value, 10), 1) if measure.scale > 1 else Number(value, measure.digits)


def intervals_of(comparison: Comparison, task: str, measure: Measure) -> dict[str, Cell]:
    scope = {"split": comparison.split, "reference": MAIN[task][1], "metric": measure.name}
    return {row["system"]: _interval(row, measure) for row in comparison.find(task=task, **scope)}


def _interval(row: Row, measure: Measure) -> Interval:
    if row["ci_low"] is None:
        return Interval(None, None, measure.digits)
    low, high = (_points(row[end], measure) for end in ("ci_low", "ci_high"))
    return Interval(low.value, high.value, low.digits)
