"""Score against length, so that a longer summary cannot pass for a better one."""

import json

from sumlab.core.budget import Budget
from sumlab.metrics.words import LENGTH
from sumlab.report import plots
from sumlab.report.results import Results, matching


def length_plot(results: Results) -> plots.Plot | None:
    """A curve joins the systems that differ only in their budget. Without one, there is no plot."""
    measure = results.objective("summarization")
    scope = {
        "task": "summarization",
        "split": results.split,
        "reference": "human",
        "protocol": "document",
    }
    scores, lengths = (
        {row["system"]: row["value"] for row in results.find(metric=name, **scope)}
        for name in (measure.name, LENGTH.name)
    )
    curves: dict[str, dict[str, tuple[float, float]]] = {}
    for spec in matching(results.record["systems"], family="summarizers"):
        if (name := spec["name"]) in scores:
            others = {
                key: value for key, value in spec["params"].items() if key not in Budget._fields
            }
            key = json.dumps([spec["method"], spec["trained_in"], spec["sweep"], others])
            curves.setdefault(key, {})[name] = lengths[name], scores[name]
    if all(len(points) == 1 for points in curves.values()):
        return None
    shown = [
        points
        for points in curves.values()
        if len(points) > 1 or not results.is_folded("summarization", *points)
    ]
    named = {", ".join(points): list(points.values()) for points in shown}
    figure = plots.curves_figure(named, "Mean words in a summary", measure.label)
    caption = "Score against length. A line joins systems that differ only in their budget."
    return plots.Plot("lengths", f"{caption} {results.split_label().capitalize()}.", figure)
