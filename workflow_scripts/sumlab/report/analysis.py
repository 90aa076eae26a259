"""Why a system wins or loses: its scores by document and by length, and where its sentences lie."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, combinations, zip_longest
from math import isnan
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc

from sumlab.core.documents import Array
from sumlab.core.random_streams import stream_seed
from sumlab.report import plots
from sumlab.report.results import Results
from sumlab.tables.corpus import SENTENCES
from sumlab.tables.predictions import SUMMARIES
from sumlab.text.spreadsheets import write_csv

# The page holds no more scores of one task than this; the CSV file has all.
MOST_SCORES = 80_000
EXTREMES, MOST_PAIRED = 10, 20
LENGTH_GROUPS, MOST_CURVES = 5, 4


class DocumentScores:
    """One task's objective for each system and document, on the split of the findings."""

    def __init__(self, results: Results, task: str, lengths: Counter[str]) -> None:
        self.results, self.task, self.measure = results, task, results.objective(task)
        wanted = pc.field("seed").is_null(), pc.field("protocol") != "agreement"
        table = results.document_scores(results.split, task, *wanted)
        self.ids: list[str] = sorted(table["document_id"].unique().to_pylist())
        self.lengths = np.array([lengths[name] for name in self.ids])
        self.by_system: dict[str, Array] = {}
        for system in sorted(table["system"].unique().to_pylist()):
            rows = table.filter(pc.field("system") == system)
            places = np.searchsorted(self.ids, rows["document_id"].to_pylist())
            self.by_system[system] = np.full(len(self.ids), np.nan)
            self.by_system[system][places] = rows["value"].to_numpy()

    @cached_property
    def ranked(self) -> list[str]:
        """The systems of the main table, with the chosen one first and its rival second."""
        scores, chosen = self.results.shown(self.task), self.results.chosen(self.task)
        first = [row for row in scores if row["system"] == chosen] or scores[:1]
        names = [*(row["system"] for row in first), self.results.strongest_baseline(first)]
        names += [row["system"] for row in scores]
        return [name for name in dict.fromkeys(names) if name in self.by_system]

    def extremes(self) -> list[str]:
        """The chosen system's worst and best documents: by themselves, and against its rival."""
        return self._at_the_ends(self.ranked[:1], combinations(self.ranked[:2], 2))

    def extremes_of_all(self) -> list[str]:
        """The same for each system and each pair of systems that a reader is likely to pick."""
        names = list(dict.fromkeys([*self.ranked, *self.by_system]))[:MOST_PAIRED]
        return self._at_the_ends(names, combinations(names, 2))

    def _at_the_ends(self, systems: list[str], pairs: Iterable[tuple[str, str]]) -> list[str]:
        """The most extreme documents come first."""
        scores = [self.by_system[name] for name in systems]
        scores += [self.by_system[a].round(4) - self.by_system[b].round(4) for a, b in pairs]
        orders = map(_scored_in_order, scores)
        ends = [end for order in orders for end in (order[:EXTREMES], order[::-1][:EXTREMES])]
        places = (k for row in zip_longest(*ends) for k in row if k is not None)
        return list(dict.fromkeys(self.ids[k] for k in places))

    def for_the_page(self, wanted: list[str]) -> dict[str, Any]:
        """Where there are too many, the `wanted` documents and a sample of the others."""
        place = {name: k for k, name in enumerate(self.ids)}
        ordered = dict.fromkeys([*filter(place.__contains__, wanted), *in_sample_order(self.ids)])
        # A document's id and length take about as much room as eight scores.
        most = MOST_SCORES // (len(self.by_system) + 8)
        kept = sorted(place[name] for name in list(ordered)[:most])
        return {
            "task": self.task,
            "measure": self.measure.label,
            "scale": self.measure.scale,
            "lowerIsBetter": self.measure.lower_is_better,
            "total": len(self.ids),
            "ids": [self.ids[k] for k in kept],
            "lengths": self.lengths[kept].tolist(),
            "systems": list(dict.fromkeys([*self.ranked, *self.by_system])),
            "scores": {
                system: _with_gaps(values[kept].round(4))
                for system, values in self.by_system.items()
            },
        }

    def write(self, folder: Path) -> None:
        columns = map(_with_gaps, self.by_system.values())
        rows = zip(self.ids, self.lengths, *columns, strict=True)
        headings = ["Document", "Sentences", *self.by_system]
        write_csv(folder / f"documents-{self.task}.csv", chain([headings], rows))

    def length_plot(self) -> plots.Plot | None:
        """Over the documents that all of its curves have."""
        names = [name for name in (*self.ranked[:MOST_CURVES], "topline") if name in self.by_system]
        is_shared = ~np.isnan([self.by_system[name] for name in names]).any(axis=0)
        if not self.ranked or is_shared.sum() < 2 * LENGTH_GROUPS:
            return None
        by_length = _scored_in_order(np.where(is_shared, self.lengths, np.nan))
        groups = np.array_split(by_length, LENGTH_GROUPS)
        scale = self.measure.scale
        curves = {
            name: [
                (np.median(self.lengths[g]), scale * self.by_system[name][g].mean()) for g in groups
            ]
            for name in names
        }
        figure = plots.curves_figure(curves, "Sentences in the document", self.measure.label)
        caption = (
            f"Mean score by the document's length, in {LENGTH_GROUPS} groups of about "
            f"{len(groups[0])} documents. {self.results.split_label().capitalize()}."
        )
        return plots.Plot(
            f"{self.task}-by-length",
            f"{self.measure.label} by the document's length",
            caption,
            figure,
        )


def _scored_in_order(values: Array) -> Array:
    """The places of the values that are not missing, from the lowest up."""
    return np.argsort(values, kind="stable")[: np.count_nonzero(~np.isnan(values))]


def _with_gaps(values: Array) -> list[float | None]:
    return [None if isnan(value) else value for value in values.tolist()]


def in_sample_order(ids: list[str]) -> list[str]:
    return sorted(ids, key=lambda name: stream_seed("report", name))


def document_lengths(results: Results) -> Counter[str]:
    """In sentences."""
    lengths = Counter[str]()
    for rows in SENTENCES.stream(results.folder / "corpus/sentences.parquet", "document_id"):
        counted = rows["document_id"].value_counts()
        lengths.update({row["values"]: row["counts"] for row in counted.to_pylist()})
    return lengths


def places_plot(results: Results, systems: list[str], lengths: Counter[str]) -> plots.Plot | None:
    path, counts = results.path("predictions/summarizers.parquet"), dict[str, Array]()
    wanted = (pc.field("part") == results.split) & pc.field("system").isin(systems)
    columns = ("system", "part", "document_id", "sentences")
    for rows in SUMMARIES.stream(path, *columns) if path and systems else ():
        for row in rows.filter(wanted).to_pylist():
            if row["sentences"]:
                tenths = (10 * np.array(row["sentences"]) + 5) // lengths[row["document_id"]]
                counts.setdefault(row["system"], np.zeros(10))
                counts[row["system"]] += np.bincount(tenths.clip(0, 9), minlength=10)
    if not counts:
        return None
    shares = {name: counts[name] / counts[name].sum() for name in systems if name in counts}
    caption = f"{results.split_label().capitalize()}."
    return plots.Plot(
        "places", "Where each system takes its sentences", caption, plots.places_figure(shares)
    )
