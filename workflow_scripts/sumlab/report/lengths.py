"""Score against length, so that a longer summary cannot pass for a better one."""

import json

from sumlab.core.budget import Budget
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.ranking import is_ranked
from sumlab.metrics.words import LENGTH
from sumlab.report import plots
from sumlab.report.results import Results


def length_plot(results: Results) -> plots.Plot | None:
    """A curve joins the systems that differ only in their budget. Without one, there is no plot."""
    measure = results.objective(TASK)
    scores, lengths = (
        {row["system"]: row["value"] for row in filter(is_ranked, results.ranked(TASK, each))}
        for each in (measure, LENGTH)
    )
    curves: dict[str, dict[str, tuple[float, float]]] = {}
    for system in results.systems.values():
        if system.family == "summarizers" and (name := system.name) in scores:
            others = {k: value for k, value in system.params.items() if k not in Budget._fields}
            key = json.dumps([system.method, system.trained_in, bool(system.candidates), others])
            curves.setdefault(key, {})[name] = lengths[name], measure.scale * scores[name]
    if all(len(points) == 1 for points in curves.values()):
        return None
    shown = [
        points
        for points in curves.values()
        if len(points) > 1 or not results.is_folded(TASK, *points)
    ]
    named = {", ".join(points): list(points.values()) for points in shown}
    figure = plots.curves_figure(named, "Mean words in a summary", measure.label)
    caption = "A line joins systems that differ only in their budget."
    return plots.Plot(
        "lengths",
        "Score against length",
        f"{caption} {results.split_label().capitalize()}.",
        figure,
    )
