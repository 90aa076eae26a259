"""What the report says of a study's own ratings."""

from collections.abc import Iterator

from sumlab.core.counts import Measure, Row
from sumlab.evaluation.comparison import best_first
from sumlab.formats.rated import PREFIX
from sumlab.report.results import Described
from sumlab.sheets import Sheet, slug
from sumlab.sheets.cells import Cell, Paired, figure, interval, interval_of, mark, p_value

TASK = "summarization"


def rated_measures(results: Described) -> list[Measure]:
    measures = results.design.measures[TASK]
    return [m for m in measures if m.name.startswith(PREFIX) and _rows(results, m)]


def _rows(results: Described, measure: Measure) -> list[Row]:
    return best_first(results.find(task=TASK, split=results.split, metric=measure.name), measure)


def about_the_raters(results: Described, measure: Measure) -> str:
    about, count = results.record["ratings"], max(row["n"] for row in _rows(results, measure))
    alpha, raters = about["alpha"].get(measure.name), about["raters"]
    agreement = "is undefined, as no summary has two ratings, or all are equal"
    if alpha is not None:
        agreement = f"is {alpha:z.2f}"
    return (
        f"{measure.label} is the mean over {count} documents and {raters} "
        f"rater{'s' * (raters > 1)}. Krippendorff's alpha {agreement}."
    )


def rating_sheets(results: Described) -> Iterator[Sheet]:
    for measure in rated_measures(results):
        rows = _rows(results, measure)
        baselines = results.baselines(rows)
        table: list[list[Cell]] = []
        for row in rows:
            tests = (results.test(row, baseline) for baseline in baselines)
            own: list[Cell] = [
                row["system"],
                figure(row["value"], measure),
                interval_of(row, measure),
            ]
            table.append([*own, *(Paired(t, measure) if t else None for t in tests), row["n"]])
        columns = [
            "System",
            "Mean",
            "95% interval",
            *(f"Against {b}" for b in baselines),
            "Documents",
        ]
        yield Sheet(
            slug(measure.name), measure.label, columns, table, about_the_raters(results, measure)
        )


def rating_findings(results: Described) -> Iterator[tuple[str, str]]:
    for measure in rated_measures(results):
        best = _rows(results, measure)[0]
        text = f"{best['system']} ranks first, with {best['value']:z.2f} {interval(best, 2).text}."
        for baseline in results.baselines([best]):
            if test := results.test(best, baseline):
                verdict = "significant" if mark(test) else "not significant"
                text += f" Its lead of {test['difference']:z.2f} over {baseline} "
                text += f"is {verdict} ({p_value(test['p_holm'])})."
        yield measure.label, f"{text} {about_the_raters(results, measure)}"
