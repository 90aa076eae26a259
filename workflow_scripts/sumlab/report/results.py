"""A finished study's tables, as the report reads them."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from sumlab.core.budget import Budget
from sumlab.core.counts import Measure, Row
from sumlab.core.tables import NUMBER, TEXT, Table
from sumlab.corpora.tables.store import REPAIRS, CorpusTables
from sumlab.engine.records import systems_in
from sumlab.evaluation.comparison import SCOPE, Comparison
from sumlab.evaluation.design import Design
from sumlab.position.store import EQUATIONS
from sumlab.statistics.store import COMPARISONS, SCORES
from sumlab.topline.store import TOPLINES

PUBLISHED = Table(
    "published",
    dict.fromkeys(["source", *SCOPE, "system", "metric"], TEXT),
    {"value": NUMBER, "note": TEXT},
)


class Results(Comparison):
    """The study's comparison, with its other tables.

    Optional ones are read only if among `files`; others may be an earlier config's.
    """

    def __init__(self, folder: Path, files: Sequence[Path]) -> None:
        self.folder, self.files = folder, files
        self.record: dict[str, Any] = json.loads((folder / "study.json").read_text("utf-8"))
        self.config: dict[str, Any] = self.record["config"]
        self.systems = systems_in(self.record)
        self.corpus = CorpusTables(folder / "corpus/documents.parquet")
        declared = self.record["measures"].items()
        measures = {task: [Measure(*fields) for fields in rows] for task, rows in declared}
        super().__init__(
            SCORES.read(folder / "scores.parquet"),
            COMPARISONS.read(folder / "comparisons.parquet"),
            Design(measures, self.config["scoring"]["baselines"], grids=self.record["grids"]),
        )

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
