"""A finished study's tables, as the report reads them."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from sumlab.core.budget import Budget
from sumlab.core.counts import Measure, measure_named, measures_from
from sumlab.core.tables import NUMBER, TEXT, Row, Table
from sumlab.corpora.tables.store import REPAIRS, CorpusTables
from sumlab.position.store import EQUATIONS
from sumlab.statistics.grids import Fold, folds_of
from sumlab.statistics.store import COMPARISONS, SCORES
from sumlab.topline.store import TOPLINES

SCOPE = ("task", "split", "protocol", "reference", "profile")
TESTED = (*SCOPE, "system", "metric")
# For each task, the protocol and the reference of its main table.
MAIN = {
    "summarization": ("document", "human"),
    "linking": ("whole-paper", ""),
    "facets": ("gold-spans", ""),
}
PUBLISHED = Table(
    "published",
    dict.fromkeys(["source", *SCOPE, "system", "metric"], TEXT),
    {"value": NUMBER, "note": TEXT},
)


class Results:
    """Optional tables are read only if among `files`; others may be an earlier config's."""

    def __init__(self, folder: Path, files: Sequence[Path]) -> None:
        self.folder, self.files = folder, files
        self.record: dict[str, Any] = json.loads((folder / "study.json").read_text("utf-8"))
        self.config: dict[str, Any] = self.record["config"]
        self.measures = measures_from(self.record["measures"])
        self.corpus = CorpusTables(folder / "corpus/documents.parquet")
        self.all_scores = SCORES.read(folder / "scores.parquet")
        self.scores = [row for row in self.all_scores if row["seed"] is None]
        self.comparisons = COMPARISONS.read(folder / "comparisons.parquet")

    def path(self, name: str) -> Path | None:
        return self.folder / name if self.folder / name in self.files else None

    def table(self, table: Table, name: str) -> list[Row]:
        return table.read(path) if (path := self.path(name)) else []

    @cached_property
    def toplines(self) -> list[Row]:
        """A few numbers for each document, with its `length` in place of its lists."""
        path, rows = self.path("toplines/toplines.parquet"), []
        for group in TOPLINES.stream(path) if path else ():
            lengths = pc.list_value_length(group["credit"])
            kept = group.select(["part", "score", "greedy_score", "proven", "capped"])
            rows += kept.append_column("length", lengths).to_pylist()
        return rows

    @property
    def unproven_toplines(self) -> int:
        return sum(not row["proven"] for row in self.toplines if row["part"] == self.split)

    @cached_property
    def equations(self) -> list[Row]:
        return self.table(EQUATIONS, "equations/test.parquet")

    @cached_property
    def split(self) -> str:
        """The split that findings are drawn from."""
        return "test" if any(row["split"] == "test" for row in self.scores) else "dev"

    @cached_property
    def published(self) -> list[Row]:
        """The papers' own figures, each keyed like the score that it should be set beside."""
        return self.record["corpus"]["published"]

    @cached_property
    def repairs(self) -> list[Row]:
        corpus = self.folder / "corpus"
        return REPAIRS.read_all([corpus / "repairs.parquet", corpus / "gold/test/repairs.parquet"])

    @cached_property
    def choices(self) -> dict[str, Any]:
        paths = (path for path in self.files if path.name == "choice.json")
        return {"/".join(path.parts[-3:-1]): json.loads(path.read_text()) for path in paths}

    @property
    def title(self) -> str:
        study, corpus = self.record["study"], self.record["corpus"]["name"]
        return f"{study}, {corpus}" if self.record["folder"] != f"results/{study}" else study

    @property
    def budget(self) -> Budget:
        return Budget.of(self.config["words"], self.config["sentences"])

    @property
    def topline_measure(self) -> Measure:
        """What the toplines maximize."""
        metric, side = self.config["topline"]["metric"], self.config["topline"]["measure"]
        label = self.measure("summarization", f"{metric}_f1").label
        return Measure(f"{metric}_{side}", label if side == "f1" else f"{label} {side}")

    def split_label(self, split: str = "") -> str:
        if (split or self.split) == "test":
            return "test set"
        return "cross-validation" if self.config["validation"] == "cross" else "validation split"

    def objective(self, task: str) -> Measure:
        return self.measures[task][0]

    def measure(self, task: str, name: str) -> Measure:
        return measure_named(name, self.measures[task])

    def find(self, **wanted: str) -> list[Row]:
        return matching(self.scores, **{"profile": "corrected", **wanted})

    def main_scores(self, task: str, measure: Measure) -> list[Row]:
        """Of the task's main table, best first."""
        protocol, reference = MAIN[task]
        scope = {"task": task, "split": self.split, "protocol": protocol, "reference": reference}
        return best_first(self.find(metric=measure.name, **scope), measure)

    def test(self, score: Row, baseline: str) -> Row | None:
        return self._tests.get((*(score[key] for key in TESTED), baseline))

    @cached_property
    def _tests(self) -> dict[tuple[str, ...], Row]:
        return {(*(row[key] for key in TESTED), row["baseline"]): row for row in self.comparisons}

    def baselines(self, scores: Sequence[Row]) -> list[str]:
        """Those of the task's baselines that some of these scores were tested against."""
        names = self.config["scoring"]["baselines"].get(scores[0]["task"], []) if scores else []
        return [name for name in names if any(self.test(row, name) for row in scores)]

    def strongest_baseline(self, scores: Sequence[Row]) -> str:
        """On the documents and the measure of these scores."""
        names = self.baselines(scores)
        if not names:
            return ""
        keys = {key: scores[0][key] for key in ("task", "split", "reference", "profile", "metric")}
        rows = [row for row in self.find(**keys) if row["system"] in names]
        return best_first(rows, self.measure(keys["task"], keys["metric"]))[0]["system"]

    def main_baseline(self, task: str) -> str:
        return self.strongest_baseline(self.main_scores(task, self.objective(task)))

    @cached_property
    def by_seed(self) -> dict[tuple[str, ...], list[float]]:
        values: dict[tuple[str, ...], list[float]] = {}
        for row in self.all_scores:
            if row["seed"] is not None:
                values.setdefault(tuple(row[key] for key in TESTED), []).append(row["value"])
        return values

    @cached_property
    def folds(self) -> list[Fold]:
        return list(folds_of(self.record["grids"], self.scores, self.measures))

    def is_folded(self, task: str, system: str) -> bool:
        return any(fold.task == task and system in fold.others for fold in self.folds)

    def chosen(self, task: str, protocol: str, reference: str) -> str:
        """Of the systems in the findings, the one that ranks first on dev documents, if any."""
        objective = self.objective(task)
        scope = {"task": task, "protocol": protocol, "reference": reference}
        shown = {row["system"] for row in self.find(split=self.split, **scope)}
        on_dev = self.find(split="dev", metric=objective.name, **scope)
        rows = [row for row in on_dev if row["system"] in shown]
        return best_first(rows, objective)[0]["system"] if rows else ""


def best_first(rows: list[Row], measure: Measure) -> list[Row]:
    sign = 1 if measure.lower_is_better else -1
    return sorted(rows, key=lambda row: sign * row["value"])


def matching(rows: Sequence[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]
