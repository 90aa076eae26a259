"""The paper's table again for each value of a column, as one table."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from sumlab.core.counts import Measure
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.ranking import leaders
from sumlab.evaluation.slices import LENGTH, NO_VALUE, OTHERS
from sumlab.report.paper_table import cells_of, intervals_of, measures_in
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell
from sumlab.statistics.resampling import ALPHA, FEWEST_UNITS

LONGEST_LABEL = 40


def slice_sheet(whole: Comparison, with_intervals: bool, with_bold: bool = True) -> Sheet | None:
    """It has the systems, the columns and the baseline of the whole's table."""
    slices = {label: own for label, own in _like_the_whole(whole) if own.table_of(TASK)}
    if not slices:
        return None
    measures = measures_in(whole, TASK, with_length=True)
    rows: list[list[Cell]] = []
    starts = []
    for label, own in slices.items():
        starts.append(len(rows))
        columns = dict(_columns(own, measures, with_intervals, with_bold))
        size = captions.fullest(own.table_of(TASK))["n"]
        name = f"{shorten(label, LONGEST_LABEL, placeholder='…')} ({size:,})"
        systems = dict.fromkeys(row["system"] for row in (*own.ranked(TASK), *own.table_of(TASK)))
        rows += [[name, each, *(c.get(each) for c in columns.values())] for each in systems]
    return Sheet(
        slug("intervals" * with_intervals, "by", whole.by),
        f"Summaries by {whole.by}",
        [whole.by[:1].upper() + whole.by[1:], "System", *columns],
        rows,
        " ".join(_caption(whole, slices, measures, with_intervals)),
        ruled=starts[1:],
        has_caption=True,
        naming_columns=2,
    )


def _like_the_whole(whole: Comparison) -> Iterator[tuple[str, Comparison]]:
    shown = set(whole.asked_rows(TASK)) or {
        row["system"] for row in whole.table_of(TASK) if not whole.is_folded(TASK, row["system"])
    }
    baselines = {TASK: [*filter(None, [whole.main_baseline(TASK)])]}
    design = replace(whole.design, baselines=baselines, grids=(), rows=(), apart=(), published=())
    for label, own in whole.slices.items():
        scores = [row for row in own.all_scores if row["system"] in shown]
        yield label, Comparison(scores, own.tests, design)


def _columns(
    own: Comparison, measures: list[Measure], with_intervals: bool, with_bold: bool
) -> Iterator[tuple[str, dict[str, Cell]]]:
    for measure in measures:
        heading = measure.label.replace("ROUGE-", "R-")
        yield heading, cells_of(own, TASK, measure, with_bold)
        if with_intervals and measure.tested:
            yield f"{heading} interval", intervals_of(own, TASK, measure)


def _caption(
    whole: Comparison, slices: dict[str, Comparison], measures: list[Measure], with_intervals: bool
) -> Iterator[str]:
    yield "Each value has its number of documents in parentheses."
    if whole.by == LENGTH:
        yield "A length is that of the document."
    if OTHERS in slices:
        yield f"The rarer values are together under {OTHERS}."
    if NO_VALUE in slices:
        yield f"The documents under {NO_VALUE} have no value."
    yield from _who_leads(whole, slices)
    if any(measure.scale > 1 for measure in measures):
        yield "ROUGE and other F1 scores are in points."
    for label, own in slices.items():
        scores = own.beside(own.table_of(TASK))
        yield from (f"For {label}, {each}" for each in captions.exceptions(scores, measures))
    if baseline := whole.main_baseline(TASK):
        yield (
            f"{ABOVE} and {BELOW} mark a figure significantly above or below {baseline}'s (paired "
            f"randomization test, Holm's p < {ALPHA}). The correction is within each value, so "
            "among many values a few marks are chance."
        )
    if with_intervals:
        yield (
            f"Brackets hold 95% bootstrap intervals, which need {FEWEST_UNITS} documents or groups."
        )


def _who_leads(whole: Comparison, slices: dict[str, Comparison]) -> Iterator[str]:
    first, objective = leaders(whole.shown(TASK)), whole.objective(TASK)
    if len(first) != 1 or len(whole.shown(TASK)) < 2:
        return
    name, overtaken = first[0]["system"], []
    for label, own in slices.items():
        ahead = [row["system"] for row in leaders(own.ranked(TASK, objective))]
        if ahead and name not in ahead:
            overtaken.append(f"{label} ({captions.named(ahead)})")
    where = (
        f", but not for {', '.join(overtaken)}"
        if overtaken
        else ", and none is ahead of it anywhere"
    )
    yield f"{name} has the best {objective.label} overall{where}."
