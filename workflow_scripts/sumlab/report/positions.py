"""The report's part on position equations, and on whether a better fit gives better summaries."""

from collections.abc import Iterator

from scipy.stats import spearmanr

from sumlab.core.tables import Row
from sumlab.position.formula import LEARNED, POWER_LAW, PUBLISHED
from sumlab.report.leaderboards import ALPHA, SPLITS, interval
from sumlab.report.results import Results, matching
from sumlab.report.sheets import Cell, Math, Sheet

UNITS = ("1gram", "2gram", "3gram")
CHOSEN = LEARNED[0]


def equation_sheet(results: Results, equations: list[Row]) -> Sheet:
    named = {row["name"]: row for row in equations}
    errors = sorted(_errors(results), key=lambda row: row["value"])
    absolute = {row["system"]: row["value"] for row in _errors(results, "absolute_error")}
    rows: list[list[Cell]] = [
        [
            name,
            Math(own["latex"], own["formula"]),
            own["size"],
            row["value"],
            interval(row, 4),
            absolute[name],
        ]
        for row in errors
        for name, own in [(row["system"], named[row["system"]])]
    ]
    note = (
        "Each equation has a scale and an offset from the training documents. Squared error ranks "
        "them, because on rows that are mostly 0, absolute error is least for predicting 0."
    )
    if results.split == "dev":
        note += " Each fold learned its own equations; those shown are from all documents."
    title = f"Error on (document, position) rows, {SPLITS[results.split]}"
    columns = ["Equation", "Formula", "Size", "Squared error", "95% interval", "Absolute error"]
    return Sheet("equations", title, columns, rows, note, 4, [row["signature"] for row in errors])


def grid_sheet(results: Results) -> Sheet | None:
    """ROUGE-1 of the genetic summarizer, for each position model and text unit."""
    scores = _grid(results)
    rows: list[list[Cell]] = []
    for error in sorted(_errors(results), key=lambda row: row["value"]):
        cells: list[Cell] = [error["system"], error["value"]]
        for unit in UNITS:
            score = scores.get(f"ga-{error['system']}-{unit}")
            test = score and results.test(score, f"ga-{CHOSEN}-{unit}")
            cells += [score["value"] if score else None, test["p_holm"] if test else None]
        if any(cells[2:]):
            rows.append(cells)
    columns = ["Position model", "Squared error", *(c for u in UNITS for c in (u, f"p ({u})"))]
    note = f"p is Holm's, from a paired test against {CHOSEN} with the same unit."
    title = (
        f"ROUGE-1 F1 of the genetic summarizer, best-fitting model first, {SPLITS[results.split]}"
    )
    return Sheet("genetic-grid", title, columns, rows, note, 4) if rows else None


def position_findings(results: Results) -> Iterator[tuple[str, str]]:
    errors = {row["system"]: row for row in _errors(results)}
    if CHOSEN not in errors:
        return
    tests = {name: results.test(errors[CHOSEN], name) for name in (*PUBLISHED, POWER_LAW)}
    beaten = {name: test for name, test in tests.items() if test and test["difference"] < 0}
    significant = sum(test["p_holm"] < ALPHA for test in beaten.values())
    unbeaten = [name for name in tests if name not in beaten]
    yield "Position equations", (
        f"The equation chosen on validation data has error {errors[CHOSEN]['value']:.4f}. "
        f"That beats {len(beaten)} of the six baselines, significantly for {significant}."
        + f" It does not beat {', '.join(unbeaten)}." * bool(unbeaten)
    )  # fmt: skip
    if answer := _does_fit_help(results, {name: row["value"] for name, row in errors.items()}):
        yield "Does a better fit give better ROUGE?", answer


def _does_fit_help(results: Results, errors: dict[str, float]) -> str:
    grid = _grid(results)
    pairs = [
        (errors[m], grid[name]) for m in errors for u in UNITS if (name := f"ga-{m}-{u}") in grid
    ]
    agreeing = opposing = tested = 0
    for error, score in pairs:
        if test := results.test(score, f"ga-{CHOSEN}-{score['system'].rsplit('-', 1)[1]}"):
            tested += 1
            if test["p_holm"] < ALPHA:
                as_claimed = (test["difference"] < 0) == (error > errors[CHOSEN])
                agreeing, opposing = agreeing + as_claimed, opposing + (not as_claimed)
    if not tested:
        return ""
    verdict = "Yes" if agreeing > tested / 2 else "In part" if agreeing > opposing else "No"
    correlation = spearmanr([e for e, _ in pairs], [score["value"] for _, score in pairs]).statistic
    return (
        f"{verdict}. In {tested} paired tests of {CHOSEN} against another model, the better fit "
        f"has significantly higher ROUGE-1 in {agreeing} and lower in {opposing}. "
        f"The rank correlation of error with ROUGE-1 is {correlation:.2f}."
    )


def _errors(results: Results, metric: str = "squared_error") -> list[Row]:
    return results.find(task="position", split=results.split, metric=metric)


def _grid(results: Results) -> dict[str, Row]:
    scores = results.find(split=results.split, reference="human", metric="rouge1_f1")
    return {row["system"]: row for row in matching(scores, task="summarization")}
