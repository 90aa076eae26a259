"""The study's findings in plain words."""

from collections.abc import Iterator

from sumlab.core.tables import Row
from sumlab.report.leaderboards import best_first, interval
from sumlab.report.results import Results
from sumlab.statistics.resampling import ALPHA

# What is reported, with its task, protocol and reference.
HEADLINES = (
    ("Summaries from the document alone", "summarization", "document", "human"),
    ("Community summaries", "summarization", "with-citances", "community"),
    ("Cited sentences", "linking", "whole-paper", ""),
    ("Facets of gold spans", "facets", "gold-spans", ""),
)


def findings(results: Results) -> Iterator[tuple[str, str]]:
    """Each headline names the system that ranks first on dev documents, not the test set's best."""
    for label, task, protocol, reference in HEADLINES:
        measure = results.objective(task)
        scope = {"task": task, "protocol": protocol, "reference": reference, "metric": measure.name}
        dev, shown = results.find(split="dev", **scope), results.find(split=results.split, **scope)
        ranked = best_first(dev or shown, measure)
        best = next(
            (row for top in ranked for row in shown if row["system"] == top["system"]), None
        )
        if best is not None:
            chosen = (
                f"ranks first by {results.split_label('dev')} and scores"
                if dev
                else "ranks first with"
            )
            digits = measure.digits
            score = f"{measure.label} {best['value']:.{digits}f} {interval(best, digits)}"
            where = f"({results.split_label()}, {best['n']} documents)"
            text = f"{best['system']} {chosen} {score} {where}.{_against_baseline(results, best)}"
            if best["split"] == "dev" and len(ranked) > 1:
                text += (
                    f" As the best of {len(ranked)} on these documents, its score is optimistic."
                )
            yield label, text
    if scored := [row for row in results.toplines if row["part"] == results.split]:
        yield "Toplines", _toplines(results, scored)


def _against_baseline(results: Results, best: Row) -> str:
    baseline = results.baseline(best["task"])
    test = results.test(best, baseline)
    if test is None:
        return ""
    side = "above" if test["difference"] >= 0 else "below"
    verdict = "significant" if test["p_holm"] < ALPHA else "not significant"
    return (
        f" That is {abs(test['difference']):.3f} {side} {baseline}, which is {verdict} "
        f"(Holm's p = {test['p_holm']:.2g})."
    )


def _toplines(results: Results, toplines: list[Row]) -> str:
    measure, count = results.topline_measure, len(toplines)
    scope = {"split": results.split, "reference": "human", "metric": measure.name}
    (best,) = results.find(system="topline", **scope)
    missed = sum(row["greedy_score"] < row["score"] for row in toplines)
    text = (
        f"The best extracts score {measure.label} {best['value']:.3f} "
        f"({results.split_label()}, {count} documents), and "
        f"{sum(row['proven'] for row in toplines)} are proven best. "
        f"Greedy search misses the optimum on {missed / count:.0%} of documents."
    )
    if capped := sum(row["capped"] for row in toplines):
        text += f" {capped} have more tied optima than are listed."
    return text
