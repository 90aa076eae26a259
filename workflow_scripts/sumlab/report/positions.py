"""The report's part on position equations, and on whether a better fit gives better summaries."""

import statistics
from collections.abc import Iterator
from typing import NamedTuple

from sumlab.core.counts import Measure, Row
from sumlab.evaluation import captions
from sumlab.evaluation.ranking import best_first
from sumlab.methods.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Cell, Math, Number, figure, interval
from sumlab.statistics.resampling import ALPHA

CHOSEN = LEARNED[0]
FIXED = (*PUBLISHED, POWER_LAW)
FIT_DIGITS = 5


class Summarized(NamedTuple):
    """A summarizer's score with one equation, and its test against the same with the chosen one."""

    score: Row
    test: Row | None


def equation_sheet(results: Results, equations: list[Row]) -> Sheet:
    named = {row["name"]: row for row in equations}
    ranking, other = results.design.measures["position"]
    errors, others = _errors(results, ranking), _errors(results, other)
    rows: list[list[Cell]] = []
    for name, error in errors.items():
        formula = Math(named[name]["latex"], named[name]["formula"])
        fit = [Number(named[name][key], FIT_DIGITS) for key in ("scale", "offset")]
        figures = error["value"], interval(error, ranking.digits), others[name]["value"]
        label = f"{name} (chosen)" if name == CHOSEN else name
        rows.append([label, formula, *fit, named[name]["size"], *figures])
    note = (
        "i is a sentence's position, from 1, and n the number of sentences. "
        "What is scored is scale * formula + offset, kept between 0 and 1. The scale and the "
        "offset are from the training documents. Squared error ranks the equations, because "
        "on rows that are mostly 0, absolute error is least for predicting 0."
    )
    if results.split_label() == "cross-validation":
        note += " Each fold learned its own equations; those shown are from all documents."
    title = f"Error on (document, position) rows, {results.split_label()}"
    columns = ["Equation", "Formula", "Scale", "Offset", "Size"]
    columns += [ranking.label, "95% interval", other.label]
    signatures = [error["signature"] for error in errors.values()]
    footnote = captions.footnote(list(errors.values()), [ranking]) if errors else ""
    return Sheet(
        "equations", title, columns, rows, note, ranking.digits, signatures, footnote=footnote
    )


def grid_sheet(results: Results) -> Sheet | None:
    """The scores of summarizers that differ only in their equation."""
    grids, ranking = _grids(results), results.objective("position")
    rows: list[list[Cell]] = []
    for equation, error in _errors(results, ranking).items():
        cells: list[Cell] = [equation, error["value"]]
        for grid in grids.values():
            score, test = grid.get(equation, (None, None))
            cells += [
                figure(score["value"] if score else None, _fitted_measure(results)),
                test["p_holm"] if test else None,
            ]
        if any(equation in grid for grid in grids.values()):
            rows.append(cells)
    columns = ["Equation", ranking.label]
    for label in grids:
        columns += [label, f"p ({label})"]
    note = f"p is Holm's, from a paired test against {CHOSEN} in the same column."
    title = (
        f"{_fitted_measure(results).label} of summaries made with each equation, best fit first, "
        f"{results.split_label()}"
    )
    return Sheet("genetic-grid", title, columns, rows, note, 4) if rows else None


def as_scored(equation: Row) -> str:
    """The formula with its scale and offset."""
    scale, offset = f"{equation['scale']:z.5g}", equation["offset"]
    text = equation["formula"] if scale == "1" else f"{scale} * ({equation['formula']})"
    return f"{text} {'-' if offset < 0 else '+'} {abs(offset):.5g}" if offset else text


def _beaten(results: Results, error: Row) -> tuple[list[str], list[str]]:
    """The fixed equations that have a higher error, and those where that is significant."""
    tests = {name: results.test(error, name) for name in FIXED}
    beaten = {name: test for name, test in tests.items() if test and test["difference"] < 0}
    return list(beaten), [name for name, test in beaten.items() if test["p_holm"] < ALPHA]


def position_verdict(results: Results) -> str:
    error = _errors(results, results.objective("position")).get(CHOSEN)
    if error is None:
        return ""
    beaten, significant = _beaten(results, error)
    return (
        f"The learned equation predicts where the best sentences lie better than {len(beaten)} of "
        f"the {len(FIXED)} fixed ones, and significantly better than {len(significant) or 'none'}."
    )


def position_findings(results: Results) -> Iterator[tuple[str, str]]:
    errors = _errors(results, results.objective("position"))
    if CHOSEN not in errors:
        return
    beaten, significant = _beaten(results, errors[CHOSEN])
    equation = next(row for row in results.equations if row["name"] == CHOSEN)
    text = (
        f"For sentence i of n, the equation chosen on validation data is {CHOSEN} = "
        f"{as_scored(equation)}, kept between 0 and 1. "
        f"Its squared error is {errors[CHOSEN]['value']:.4f} ({results.split_label()}), which is "
        f"below that of {len(beaten)} of the {len(FIXED)} fixed equations, and significantly "
        f"below {', '.join(significant) or 'none'}."
    )
    if unbeaten := [name for name in FIXED if name not in beaten]:
        text += f" It does not beat {', '.join(unbeaten)}."
    yield "Position equations", text
    if answer := _does_fit_help(results, {name: row["value"] for name, row in errors.items()}):
        yield "Does a better fit give better ROUGE?", answer


def _does_fit_help(results: Results, errors: dict[str, float]) -> str:
    pairs = [
        (errors[equation], summarized)
        for grid in _grids(results).values()
        for equation, summarized in grid.items()
        if equation in errors
    ]
    agreeing = opposing = tested = 0
    for error, (_, test) in pairs:
        tested += test is not None
        if test and test["p_holm"] < ALPHA:
            as_claimed = (test["difference"] < 0) == (error > errors[CHOSEN])
            agreeing, opposing = agreeing + as_claimed, opposing + (not as_claimed)
    if not tested:
        return ""
    verdict = "Yes" if agreeing > tested / 2 else "In part" if agreeing > opposing else "No"
    scores = [summarized.score["value"] for _, summarized in pairs]
    fits = [error for error, _ in pairs]
    label = _fitted_measure(results).label
    text = (
        f"{verdict}. In {captions.counted(tested, 'paired test')} of {CHOSEN} against another "
        f"model, the better fit has significantly higher {label} in {agreeing} and lower in "
        f"{opposing}."
    )
    # Two points always correlate perfectly.
    if len(set(fits)) > 2 and len(set(scores)) > 2:
        correlation = statistics.correlation(_ranks(fits), _ranks(scores))
        text += f" The rank correlation of error with {label} is {correlation:z.2f}."
    return text


def _ranks(values: list[float]) -> list[float]:
    """Ties share their mean rank. Loading SciPy for this would take a second."""
    return [
        sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values
    ]


def _errors(results: Results, measure: Measure) -> dict[str, Row]:
    """By equation, best first."""
    rows = results.find(task="position", split=results.split, metric=measure.name)
    return {row["system"]: row for row in best_first(rows, measure)}


def _fitted_measure(results: Results) -> Measure:
    """The equations were fitted to toplines of this metric."""
    return results.measure("summarization", f"{results.config['topline']['metric']}_f1")


def _grids(results: Results) -> dict[str, dict[str, Summarized]]:
    """By the grid's label, and then by equation."""
    scope = {"task": "summarization", "split": results.split, "reference": "human"}
    scores = {
        row["system"]: row for row in results.find(metric=_fitted_measure(results).name, **scope)
    }
    grids = {}
    for grid in results.record["equation_grids"]:
        systems = {equation: name for name, equation in reversed(grid["equations"].items())}
        grids[grid["label"]] = {
            equation: Summarized(scores[name], results.test(scores[name], systems.get(CHOSEN, "")))
            for equation, name in systems.items()
            if name in scores
        }
    return {label: grid for label, grid in grids.items() if grid}
