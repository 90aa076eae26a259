"""The page of `sumlab correlate --html`: the tables, and a scatter plot for each metric."""

from pathlib import Path

from sumlab.judgments.correlating import Correlations
from sumlab.report.correlations import best_metrics, correlation_sheets
from sumlab.report.plots import Plot, scatter_figure
from sumlab.report.rendering import Switched, page_text
from sumlab.report.sheets import slug

TEMPLATE = "web/agreement.html"


def write_agreement_page(path: Path, name: str, found: Correlations) -> None:
    plots = [
        Plot(
            slug(metric, criterion),
            f"{metric} against {criterion}",
            "Each small dot is a summary, and each large one a system's mean.",
            scatter_figure(scores, ratings, found.layout.systems, metric, criterion),
            {"Metric": metric, "Criterion": criterion},
        )
        for metric, scores in found.scores.items()
        for criterion, ratings in found.ratings.items()
    ]
    sheets = correlation_sheets(found.rows, found.remarks)
    blocks = [Switched("table", sheets), Switched("plot", plots)]
    values = {"name": name, "findings": best_metrics(found.rows), "notes": found.notes}
    path.write_text(page_text(TEMPLATE, blocks=blocks, has_files=False, **values), "utf-8")
