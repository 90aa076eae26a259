"""A task's main table as plots, one for each measure."""

from sumlab.core.counts import Measure, Row
from sumlab.evaluation import captions
from sumlab.evaluation.ranking import is_ranked
from sumlab.report.plots import MOST_RANKED, Plot, ranking_figure
from sumlab.report.results import Results
from sumlab.report.sheets import slug


def ranking_plots(results: Results, task: str) -> list[Plot]:
    """A measure that cannot be ranked has none."""
    chosen, baseline, found = results.chosen(task), results.main_baseline(task), []
    for measure in results.design.measures[task]:
        ranked = list(filter(is_ranked, results.shown(task, measure)))
        if ranked and measure.tested:
            name = task if measure == results.objective(task) else slug(task, measure.name)
            figure = ranking_figure(ranked, measure, baseline, chosen)
            caption = _caption(results, ranked, measure, baseline, chosen)
            title = f"Ranking by {measure.label}"
            found.append(Plot(name, title, caption, figure, {"Measure": measure.label}))
    return found


def _caption(
    results: Results, ranked: list[Row], measure: Measure, baseline: str, chosen: str
) -> str:
    task, plotted = ranked[0]["task"], {row["system"] for row in ranked}
    sentences = [f"{results.split_label().capitalize()}, with 95% intervals."]
    if chosen in plotted:
        rank = "ties for first" if results.first_on_dev(task)[1:] else "ranks first"
        sentences.append(f"The chosen system, in green, {rank} {results.place('dev')}.")
    if baseline in plotted and baseline != chosen:
        sentences.append(f"The paper table's baseline, {baseline}, is in orange.")
    if ranked[MOST_RANKED:]:
        sentences.append(f"The best {MOST_RANKED} of {len(ranked)}.")
    return " ".join([*sentences, captions.footnote(results.beside(ranked), [measure])])
