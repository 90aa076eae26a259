"""Plots, which are written as SVG and as PDF."""

import io
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from sumlab.core.counts import Measure, Row
from sumlab.core.documents import Array
from sumlab.core.hashing import digest
from sumlab.methods.position.formula import LEARNED, POWER_LAW, evaluate
from sumlab.tables.parquet import replacing

matplotlib.rcParams.update(
    {
        "svg.hashsalt": "sumlab",
        "pdf.fonttype": 42,  # publishers refuse the default Type 3 fonts
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "text.parse_math": False,
    }
)
BLUE, GREY, ORANGE, GREEN = "#1f5fa8", "#9aa3ad", "#d9730d", "#2e8b57"
MOST_RANKED = 20
MARKERS = "osD^vP*Xph<>"
# A PDF takes twice as long as an SVG, so a study draws it again only if the SVG has changed.
KEPT_PDFS = Path(".snakemake", "sumlab", "plots")


@dataclass
class Plot:
    name: str
    title: str
    caption: str
    figure: Figure
    switches: dict[str, str] = field(default_factory=dict)  # under which the page shows it

    @cached_property
    def svg(self) -> str:
        return _svg(self.figure)

    def write(self, folder: Path) -> None:
        (folder / f"{self.name}.svg").write_text(self.svg, "utf-8")
        pdf = folder / f"{self.name}.pdf"
        kept = KEPT_PDFS / digest(pdf) / digest(self.svg, matplotlib.rcParams["pdf.fonttype"])
        if kept.is_file():
            shutil.copyfile(kept, pdf)
            return
        self.figure.set_layout_engine("none")  # drawing the SVG has laid it out
        self.figure.savefig(pdf, metadata={"CreationDate": None})
        if KEPT_PDFS.parent.is_dir():
            shutil.rmtree(kept.parent, ignore_errors=True)
            with replacing(kept) as partial:
                shutil.copyfile(pdf, partial)


def ranking_figure(ranked: Sequence[Row], measure: Measure, baseline: str, chosen: str) -> Figure:
    colours = {baseline: ORANGE, chosen: GREEN}
    shown = [r for k, r in enumerate(ranked) if k < MOST_RANKED or r["system"] in colours][::-1]
    places, names = range(len(shown)), [row["system"] for row in shown]
    # The best are on the right, so it fits a phone unless the names are long.
    width = max(5, 3 + 0.08 * max(map(len, names)))
    figure, axes = _canvas(width, max(2, 0.8 + 0.22 * len(shown)))
    values = [measure.scale * row["value"] for row in shown]
    # An undefined interval becomes NaN, which is not drawn.
    lows, highs = (
        measure.scale * np.array([row[end] for row in shown], float)
        for end in ("ci_low", "ci_high")
    )
    inks = [colours.get(name, BLUE) for name in names]
    axes.hlines(places, lows, highs, inks, alpha=0.45, lw=2.5)
    axes.scatter(values, places, c=inks, zorder=3)
    axes.set_yticks(places, [f"{name} (chosen)" if name == chosen else name for name in names])
    axes.set(xlabel=measure.label, ylim=(-0.6, len(shown) - 0.4))
    axes.grid(axis="x", alpha=0.3)
    return figure


def curves_figure(curves: Mapping[str, Sequence[tuple[float, float]]], x: str, y: str) -> Figure:
    """Names go in a legend, since beside their points they would overprint."""
    figure, axes = _canvas(7, max(3.2, 0.19 * len(curves)))
    for (name, points), marker in zip(curves.items(), cycle(MARKERS)):
        axes.plot(*zip(*sorted(points), strict=True), marker=marker, ms=5, label=name)
    axes.set(xlabel=x, ylabel=y)
    figure.legend(loc="outside right upper", fontsize=8)
    return figure


def scatter_figure(
    scores: Array, ratings: Array, systems: Array, names: Sequence[str], x: str, y: str
) -> Figure:
    """From each summary's score, its rating and the number of its system among the `names`.

    A system's mean bears its rank by rating, and a legend has the names, which would overprint.
    """
    figure, axes = _canvas(5, 3.6 + 0.09 * min(len(names), MOST_RANKED))
    is_known = ~np.isnan(scores + ratings)
    points = scores[is_known], ratings[is_known]
    present, whose, sizes = np.unique(systems[is_known], return_inverse=True, return_counts=True)
    score, rating = (np.bincount(whose, each) / sizes for each in points)
    axes.scatter(*points, s=7, color=BLUE, alpha=0.25, linewidths=0, rasterized=True)
    order = np.argsort(-rating, kind="stable")
    axes.scatter(score[order[MOST_RANKED:]], rating[order[MOST_RANKED:]], s=20, color=ORANGE)
    labels = []
    for rank, k in enumerate(order[:MOST_RANKED], 1):
        dot = {"boxstyle": "circle,pad=0.2", "facecolor": "#ffd9b0", "edgecolor": ORANGE}
        axes.text(score[k], rating[k], str(rank), size=7, ha="center", va="center", bbox=dot)
        name = names[present[k]]
        labels.append(f"{rank}  {name if len(name) <= 30 else name[:29] + '…'}")
    blanks = [Line2D([], [], linestyle="") for _ in labels]
    figure.legend(blanks, labels, loc="outside lower left", ncols=2, fontsize=8, handlelength=0)
    axes.set(xlabel=x, ylabel=y)
    return figure


def places_figure(shares: Mapping[str, Array]) -> Figure:
    """For each system, the share of its sentences from each tenth of the document."""
    figure, axes = _canvas(7, 0.9 + 0.22 * len(shares))
    mesh = axes.pcolormesh(
        np.linspace(0, 100, 11),
        np.arange(len(shares) + 1) - 0.5,
        100 * np.array(list(shares.values())),
        cmap="Blues",
        norm=PowerNorm(0.5, vmin=0),
    )
    axes.set_yticks(range(len(shares)), list(shares))
    axes.invert_yaxis()
    axes.set(xlabel="Place in the document, %")
    figure.colorbar(mesh, label="Sentences, %")
    return figure


def position_plot(table: Sequence[Row], equations: Sequence[Row], lengths: Sequence[int]) -> Plot:
    # A rate over a handful of documents is noise.
    fewest = max(table[0]["documents"] // 10, min(table[0]["documents"], 5))
    shown = [row for row in table if row["documents"] >= fewest]
    positions = np.array([row["position"] for row in shown])
    figure, axes = _canvas(7, 3.4)
    axes.bar(positions, [row["rate"] for row in shown], color="#d5dae0", label="toplines")
    colours = {
        LEARNED[0]: BLUE,
        LEARNED[1]: GREEN,
        POWER_LAW: ORANGE,
        "eq1": "#555555",
        "eq2": "#b03060",
    }
    i, n = (grid.ravel() for grid in np.meshgrid(positions, np.unique(lengths)))
    i, n = i[i <= n], n[i <= n]
    documents = np.bincount(lengths)[n]
    for row in equations:
        if row["name"] in colours:
            rates = np.clip(row["scale"] * evaluate(row["formula"], i, n) + row["offset"], 0, 1)
            curve = np.bincount(i, rates * documents)[1:] / np.bincount(i, documents)[1:]
            style = "-" if row["name"] in LEARNED else "--"
            axes.plot(
                positions, curve, style, color=colours[row["name"]], label=row["name"], lw=1.5
            )
    axes.set(xlabel="Position", ylabel="Share of documents whose topline has it")
    axes.legend(ncols=3)
    caption = "The position table, and each equation averaged over the same documents' lengths."
    return Plot("positions", "Where the best sentences lie", caption, figure)


def pareto_plot(equations: Sequence[Row]) -> Plot:
    figure, axes = _canvas(7, 3.2)

    def points(rows: Sequence[Row]) -> tuple[list[int], list[float]]:
        return [row["size"] for row in rows], [row["validation_error"] for row in rows]

    evolved = [row for row in equations if row["name"].startswith(("learned", "candidate-"))]
    front = sorted((row for row in evolved if row["on_front"]), key=lambda row: row["size"])
    axes.plot(*points(evolved), ".", color=GREY, label="evolved")
    axes.step(*points(front), where="post", color=GREY, label="Pareto front")
    named = [row for row in equations if not row["name"].startswith("candidate-")]
    for row, marker in zip(named, cycle(MARKERS)):
        colour = BLUE if row["name"] in LEARNED else ORANGE
        axes.plot(*points([row]), marker, color=colour, mfc="none", ms=7, label=row["name"])
    axes.set(xlabel="Size (nodes)", ylabel="Squared error on validation documents")
    axes.margins(0.1)
    figure.legend(loc="outside right upper", fontsize=8)
    caption = "Error against size. The learned equations are taken from the Pareto front first."
    return Plot("pareto", "Equations by error and size", caption, figure)


def confusion_plot(system: str, facets: Sequence[str], counts: Array) -> Plot:
    figure, axes = _canvas(4.2, 3.6)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        colour = "white" if shares[row, column] > 0.55 else "black"
        axes.text(column, row, f"{count:.0f}", ha="center", va="center", color=colour)
    axes.set_xticks(range(len(facets)), facets, rotation=30, ha="right")
    axes.set_yticks(range(len(facets)), facets)
    axes.set(xlabel="Predicted", ylabel="Gold")
    caption = f"{system} on the gold spans of dev documents. Several answers share a span's count."
    return Plot("facet-confusion", "Which facets are confused", caption, figure)


def typeset(latex: str) -> str | None:
    """None where the formula is beyond Matplotlib's subset of LaTeX."""
    figure = Figure(figsize=(0.01, 0.01))
    figure.text(0, 0, f"${latex}$", size=12, parse_math=True, math_fontfamily="cm")
    try:
        return _svg(figure, bbox_inches="tight", pad_inches=0.02)
    except ValueError:
        return None


def _canvas(width: float, height: float) -> tuple[Figure, Any]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, figure.subplots()


def _svg(figure: Figure, **options: Any) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", transparent=True, metadata={"Date": None}, **options)
    return text.getvalue()
