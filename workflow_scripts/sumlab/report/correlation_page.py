"""The page of `sumlab correlate --html`: the tables, and a scatter plot for each metric."""

from pathlib import Path

from sumlab.judgments.correlating import Correlations
from sumlab.report.correlations import (
    best_metrics,
    correlation_sheets,
    of_all_summaries,
    sheet_of_slices,
    shown_first,
)
from sumlab.report.plots import MOST_RANKED, Plot, scatter_figure
from sumlab.report.rendering import Block, Switched, page_text
from sumlab.report.sheets import slug

TEMPLATE = "web/agreement.html"


def write_agreement_page(
    path: Path,
    name: str,
    found: Correlations,
    level: str | None = None,
    coefficient: str | None = None,
) -> None:
    """It opens with the level and the coefficient that the terminal shows."""
    caption = "Each blue dot is a summary, and each orange one a system's mean."
    if found.systems[MOST_RANKED:]:
        caption += f" The {MOST_RANKED} systems with the best ratings are named."
    plots = [
        Plot(
            slug(metric, criterion),
            f"{metric} against {criterion}",
            caption,
            scatter_figure(scores, ratings, found.layout.systems, found.systems, metric, criterion),
            {"Metric": metric, "Criterion": criterion},
        )
        for metric, scores in found.scores.items()
        for criterion, ratings in found.ratings.items()
    ]
    rows = of_all_summaries(found.rows)
    shown = shown_first(rows, level, coefficient)
    blocks: list[Block] = [Switched("table", correlation_sheets(rows, found.remarks, shown))]
    blocks += [sheet_of_slices(found, *shown)] if found.by else []
    blocks.append(Switched("plot", plots))
    values = {"name": name, "findings": best_metrics(rows, shown), "notes": found.notes}
    path.write_text(page_text(TEMPLATE, blocks=blocks, has_files=False, **values), "utf-8")
