"""Plots, as SVG text."""

import io
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from sumlab.core.documents import Array
from sumlab.core.tables import Row
from sumlab.position.formula import LEARNED, POWER_LAW, evaluate

matplotlib.rcParams.update(
    {
        "svg.hashsalt": "sumlab",
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "text.parse_math": False,
    }
)
BLUE, GREY, ORANGE, GREEN = "#1f5fa8", "#9aa3ad", "#d9730d", "#2e8b57"
MOST_RANKED = 15


class Plot(NamedTuple):
    name: str
    caption: str
    svg: str


def ranking_plot(name: str, ranked: Sequence[Row], label: str, baseline: str) -> Plot:
    shown = [r for k, r in enumerate(ranked) if k < MOST_RANKED or r["system"] == baseline][::-1]
    figure, axes = _canvas(7, 0.8 + 0.22 * len(shown))
    for place, row in enumerate(shown):
        colour = ORANGE if row["system"] == baseline else BLUE
        axes.plot([row["ci_low"], row["ci_high"]], [place, place], color=colour, alpha=0.45, lw=2.5)
        axes.plot(row["value"], place, "o", color=colour)
    axes.set_yticks(range(len(shown)), [row["system"] for row in shown])
    axes.set(xlabel=label, ylim=(-0.6, len(shown) - 0.4))
    axes.grid(axis="x", alpha=0.3)
    return Plot(
        name,
        f"The leading systems with their 95% intervals; the baseline is {baseline}.",
        _svg(figure),
    )


def length_plot(curves: Sequence[Mapping[str, tuple[float, float]]], label: str) -> Plot:
    figure, axes = _canvas(7, 3.6)
    for points in curves:
        lengths, scores = zip(*sorted(points.values()), strict=True)
        if len(points) > 1:
            axes.plot(lengths, scores, "o-", label=", ".join(points))
        else:
            axes.plot(lengths, scores, "o", color=GREY, ms=4)
            axes.annotate(
                next(iter(points)),
                (lengths[0], scores[0]),
                (4, 2),
                textcoords="offset points",
                size=7,
            )
    axes.set(xlabel="Mean words in a summary", ylabel=label)
    axes.legend(fontsize=7)
    caption = "Score against length. A line joins systems that differ only in their budget."
    return Plot("lengths", caption, _svg(figure))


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
    return Plot("positions", caption, _svg(figure))


def pareto_plot(equations: Sequence[Row]) -> Plot:
    figure, axes = _canvas(7, 3.2)

    def points(rows: Sequence[Row]) -> tuple[list[int], list[float]]:
        return [row["size"] for row in rows], [row["validation_error"] for row in rows]

    evolved = [row for row in equations if row["name"].startswith(("learned", "candidate-"))]
    given = [row for row in equations if row not in evolved]
    front = sorted((row for row in evolved if row["on_front"]), key=lambda row: row["size"])
    axes.plot(*points(evolved), ".", color=GREY, label="evolved")
    axes.step(*points(front), "o-", where="post", color=BLUE, label="Pareto front")
    axes.plot(*points(given), "s", color=ORANGE, ms=4, label="baselines")
    for row in equations:
        if not row["name"].startswith("candidate-"):
            shift = (-2, -11) if row["name"] in LEARNED else (5, 3)
            axes.annotate(
                row["name"].removeprefix("learned"),
                (row["size"], row["validation_error"]),
                shift,
                textcoords="offset points",
                size=7,
            )
    axes.set(xlabel="Size (nodes)", ylabel="Squared error on validation documents")
    axes.margins(0.1)
    axes.legend()
    caption = "Error against size. 1 to 4 are the learned equations, taken from the front first."
    return Plot("pareto", caption, _svg(figure))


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
    return Plot("facet-confusion", caption, _svg(figure))


def typeset(latex: str) -> str | None:
    """None where the formula is beyond Matplotlib's subset of LaTeX."""
    figure = Figure(figsize=(0.01, 0.01))
    figure.text(0, 0, f"${latex}$", size=12, parse_math=True, math_fontfamily="cm")
    try:
        return _svg(figure, 0.02)
    except ValueError:
        return None


def _canvas(width: float, height: float) -> tuple[Figure, Any]:
    figure = Figure(figsize=(width, height))
    return figure, figure.subplots()


def _svg(figure: Figure, padding: float = 0.1) -> str:
    text = io.StringIO()
    figure.savefig(
        text,
        format="svg",
        bbox_inches="tight",
        pad_inches=padding,
        transparent=True,
        metadata={"Date": None},
    )
    return text.getvalue()
