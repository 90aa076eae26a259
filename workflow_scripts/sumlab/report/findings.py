"""The study's findings in plain words."""

from collections.abc import Iterator

from sumlab.core.tables import Row
from sumlab.report.leaderboards import ALPHA, METRICS, SPLITS, interval
from sumlab.report.results import Results
from sumlab.topline.store import TOPLINES

# What is reported, with its task, protocol, reference and metric.
HEADLINES = (
    ("Summaries from the document alone", "summarization", "document", "human", "rouge2_f1"),
    ("Community summaries", "summarization", "with-citances", "community", "rouge2_f1"),
    ("Cited sentences", "linking", "whole-paper", "", "sentence_f1"),
    ("Facets of gold spans", "facets", "gold-spans", "", "facet_macro_f1"),
)


def findings(results: Results) -> Iterator[tuple[str, str]]:
    """Each headline names the system that cross-validation ranks first, not the test set's best."""
    for label, task, protocol, reference, metric in HEADLINES:
        scope = {"task": task, "protocol": protocol, "reference": reference, "metric": metric}
        dev, shown = results.find(split="dev", **scope), results.find(split=results.split, **scope)
        ranked = sorted(dev or shown, key=lambda row: -row["value"])
        best = next(
            (row for top in ranked for row in shown if row["system"] == top["system"]), None
        )
        if best is not None:
            chosen = "ranks first in cross-validation and scores" if dev else "ranks first with"
            score = f"{METRICS[metric]} {best['value']:.3f} {interval(best)}"
            where = f"({SPLITS[results.split]}, {best['n']} documents)"
            text = f"{best['system']} {chosen} {score} {where}.{_against_baseline(results, best)}"
            if best["split"] == "dev" and len(ranked) > 1:
                text += (
                    f" As the best of {len(ranked)} on these documents, its score is optimistic."
                )
            yield label, text
    if toplines := results.table(TOPLINES, "toplines/toplines.parquet"):
        yield "Toplines", _toplines(results, toplines)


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
    settings, count = results.config["topline"], len(toplines)
    metric = f"ROUGE-{settings['metric'][-1]} {settings['measure'].replace('f1', 'F1')}"
    missed = sum(row["greedy_score"] < row["score"] for row in toplines)
    capped = sum(row["capped"] for row in toplines)
    return (
        f"Over all {count} labelled documents, the best extracts average {metric} "
        f"{sum(row['score'] for row in toplines) / count:.3f}, and "
        f"{sum(row['proven'] for row in toplines)} are proven. "
        f"Greedy search misses the optimum on {missed / count:.0%} of documents."
    ) + f" {capped} have more tied optima than are listed." * bool(capped)
