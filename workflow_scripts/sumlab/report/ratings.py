"""What the report says of a study's own ratings."""

from collections.abc import Iterator, Sequence

from sumlab.core.counts import RATED, Measure, Row
from sumlab.evaluation import captions
from sumlab.evaluation.captions import counted
from sumlab.evaluation.comparison import matching
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.evaluation.ranking import best_first
from sumlab.report.findings import ranking_in_words
from sumlab.report.leaderboards import worded
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import Cell, Paired, figure, interval_of

TASK = "summarization"


def rated_measures(results: Results) -> list[Measure]:
    measures = results.design.measures[TASK]
    return [m for m in measures if m.name.startswith(RATED) and _by_protocol(results, m)]


def _by_protocol(results: Results, measure: Measure) -> dict[str, list[Row]]:
    """Best first within each. Systems that saw different things are not ranked together."""
    rows = results.find(task=TASK, split=results.split, metric=measure.name)
    found = {protocol: matching(rows, protocol=protocol) for protocol in PROTOCOLS}
    return {protocol: best_first(own, measure) for protocol, own in found.items() if own}


def about_the_raters(results: Results, measure: Measure, rows: Sequence[Row] = ()) -> str:
    """Of the ratings behind these scores. By default, behind all of the measure's."""
    rows = rows or [row for own in _by_protocol(results, measure).values() for row in own]
    record, systems = results.record["ratings"], {row["system"] for row in rows}
    behind = matching(record["counted"], metric=measure.name, split=results.split)
    behind = [each for each in behind if each["system"] in systems]
    text = (
        f"{measure.label} is over {counted(sum(row['n'] for row in rows), 'summary', 'summaries')}"
    )
    if behind:
        ratings = counted(sum(each["ratings"] for each in behind), "rating")
        raters = counted(len({rater for each in behind for rater in each["raters"]}), "rater")
        text += f", with {ratings} by {raters}"
    alpha = record["alpha"].get(measure.name)
    agreement = "is undefined, as no summary has two ratings, or all are equal"
    if alpha is not None:
        agreement = f"is {alpha:z.2f}, over all ratings of this criterion"
    return f"{text}. Krippendorff's alpha {agreement}."


def rating_sheets(results: Results) -> Iterator[Sheet]:
    for measure in rated_measures(results):
        blocks = _by_protocol(results, measure)
        rows = [row for own in blocks.values() for row in own]
        columns: dict[str, list[Cell]] = {
            "System": [row["system"] for row in rows],
            "Mean": [figure(row["value"], measure) for row in rows],
            "95% interval": [interval_of(row, measure) for row in rows],
        }
        for baseline in results.baselines(rows):
            tests = (results.test(row, baseline) for row in rows)
            columns[f"Against {baseline}"] = [Paired(t, measure) if t else None for t in tests]
        columns["Documents"] = [row["n"] for row in rows]
        if list(blocks) != ["document"]:
            columns["Protocol"] = [worded(PROTOCOLS[row["protocol"]], results) for row in rows]
        yield Sheet(
            slug(measure.name),
            measure.label,
            list(columns),
            [list(line) for line in zip(*columns.values(), strict=True)],
            ruled={rows.index(own[0]) for own in blocks.values()} - {0},
            footnote=f"{captions.footnote(rows, [measure])} {about_the_raters(results, measure)}",
        )


def rating_findings(results: Results) -> Iterator[tuple[str, str]]:
    for measure in rated_measures(results):
        for protocol, rows in _by_protocol(results, measure).items():
            label = measure.label
            if protocol != "document":
                label += f" ({worded(PROTOCOLS[protocol], results)})"
            ranking = ranking_in_words(results, rows, measure)
            yield label, f"{ranking} {about_the_raters(results, measure, rows)}"
