"""A finished study's tables, as the report reads them."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import and_
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sumlab.core.budget import Budget
from sumlab.core.counts import Measure, Row
from sumlab.evaluation.captions import in_groups, size_of
from sumlab.evaluation.comparison import MAIN, SCOPE, Comparison, matching
from sumlab.evaluation.design import Design
from sumlab.evaluation.protocols import TESTED_WITH
from sumlab.methods.running.records import descriptions_in, read_record, systems_in
from sumlab.methods.running.system import System
from sumlab.tables.corpus import REPAIRS, CorpusTables
from sumlab.tables.equations import EQUATIONS
from sumlab.tables.parquet import NUMBER, TEXT, Table, read_remarks
from sumlab.tables.scores import COMPARISONS, METRIC_LISTS, SCORES, SLICE_COMPARISONS, SLICES
from sumlab.tables.toplines import TOPLINES

PUBLISHED = Table(
    "published",
    dict.fromkeys(["source", *SCOPE, "system", "metric"], TEXT),
    {"value": NUMBER, "note": TEXT},
)


def design_in(record: dict[str, Any]) -> Design:
    """Of a study.json, which leaves out the tests beside those against the baselines."""
    declared, scoring = record["measures"].items(), record["config"]["scoring"]
    measures = {task: [Measure(*fields) for fields in rows] for task, rows in declared}
    table = record["config"]["table"]
    return Design(
        measures,
        record["baselines"],
        grids=record["grids"],
        resamples=scoring["resamples"],
        tested_with=TESTED_WITH,
        rows=table["systems"],
        columns=table["measures"],
        published=record["config"]["published"],
    )


class Results(Comparison):
    """A study's comparison with its record, which is all that the paper table needs.

    One that is `read` from the study's folder has its other tables too.
    """

    folder: Path
    files: Sequence[Path] = ()

    def __init__(
        self, record: dict[str, Any], scores: Sequence[Row], tests: Sequence[Row], unproven: int = 0
    ) -> None:
        self.record, self.config, self.unproven_toplines = record, record["config"], unproven
        self.systems, self.descriptions = systems_in(record), descriptions_in(record)
        super().__init__(scores, tests, design_in(record))

    @classmethod
    def read(cls, folder: Path, files: Sequence[Path] | None = None) -> "Results":
        """An optional table is read only if it is among `files`, as it may be an earlier
        config's. By default, those are the toplines and the slices of a study that has them."""
        record = read_record(folder)
        scores, tests = folder / "scores.parquet", folder / "comparisons.parquet"
        results = cls(record, SCORES.read(scores), COMPARISONS.read(tests))
        slices = folder / results.split / "slices.parquet"
        if files is None:
            files = [folder / "toplines/toplines.parquet"] if results.find(system="topline") else []
            files += [slices] if slices.is_file() else []
        results.folder, results.files = folder, files
        tested = (row for row in results.toplines if row["part"] == results.split)
        results.unproven_toplines = sum(not row["proven"] for row in tested)
        if (by := results.config["scoring"]["by"]) and slices in results.files:
            results.by, results.slices = by, results._read_slices(slices)
        return results

    def _read_slices(self, scores: Path) -> dict[str, Comparison]:
        rows, tests = (
            SLICES.read(scores),
            SLICE_COMPARISONS.read(scores.with_stem("slice_comparisons")),
        )
        return {
            label: Comparison(
                matching(rows, slice=label), matching(tests, slice=label), self.design
            )
            for label in read_remarks(scores)["order"]
        }

    def with_only(self, scores: Iterable[Row]) -> "Results":
        part = Results(self.record, list(scores), self.tests)
        part.by, part.slices = self.by, self.slices
        tested = (row for row in self.toplines if row["part"] == part.split)
        part.unproven_toplines = sum(not row["proven"] for row in tested)
        return part

    @property
    def is_one_of_several(self) -> bool:
        return self.record["folder"] != f"results/{self.record['study']}"

    @property
    def has_query(self) -> bool:
        """Whether its documents come with a question, which every summarizer may read."""
        return self.record["corpus"]["has_query"]

    @property
    def is_shareable(self) -> bool:
        """Whether the corpus's texts may be passed on."""
        return self.record["corpus"]["shareable"]

    @property
    def budget(self) -> Budget:
        return Budget.of(self.config["words"], self.config["sentences"])

    @property
    def topline_measure(self) -> Measure:
        """What the toplines maximize."""
        metric, side = self.config["topline"]["metric"], self.config["topline"]["measure"]
        label = self.measure("summarization", f"{metric}_f1").label
        return Measure(f"{metric}_{side}", label if side == "f1" else f"{label} {side}")

    @cached_property
    def used(self) -> list[System]:
        """The config may list vectors and features that no scored system needs."""
        used = [system for system in self.systems.values() if system.task]
        for system in used:  # the list grows, so what a needed system needs is found too
            needed = (self.systems.get(path) for path in system.parts)
            used += [other for other in needed if other and other not in used]
        return used

    @property
    def is_cross_validated(self) -> bool:
        has_folds = any(self.descriptions[system.path].is_cross_validated for system in self.used)
        return self.config["validation"] == "cross" and has_folds

    def split_label(self, split: str = "") -> str:
        if (split or self.split) == "test":
            return "test set"
        if self.config["validation"] == "holdout":
            return "validation split"
        return "cross-validation" if self.is_cross_validated else "development set"

    def place(self, split: str = "") -> str:
        label = self.split_label(split)
        return f"in {label}" if label == "cross-validation" else f"on the {label}"

    def size_of(self, score: Row) -> str:
        """The documents and groups of a score on the split that the findings are drawn from."""
        whole = self.record["corpus"]["whole"]
        if self.split not in whole:
            return size_of(score)
        if whole[self.split]:
            return f"{score['n']:,} of {whole[self.split]:,} documents{in_groups(score)}"
        return f"{size_of(score)} from a slice of the corpus"

    # Its other tables

    @cached_property
    def corpus(self) -> CorpusTables:
        return CorpusTables(self.folder / "corpus/documents.parquet")

    def document_scores(self, part: str, task: str, *more: Any) -> pa.Table:
        """Of the task's objective. `more` are further conditions on the rows."""
        main = {"task": task, "metric": self.objective(task).name, "reference": MAIN[task][1]}
        wanted = [
            pc.field(key) == value for key, value in (main | {"profile": "corrected"}).items()
        ]
        path = self.folder / part / "document_scores.parquet"
        return pq.read_table(path, filters=reduce(and_, [*wanted, *more]))

    def metric_lists(self, ids: Sequence[str]) -> list[Row]:
        """The texts that metrics gave with these documents' scores against the human references."""
        paths = [path for path in self.files if path.parent.parent.name == "lists"]
        return matching(METRIC_LISTS.read_all(paths, ids), reference="human")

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
        return f"{study}, {corpus}" if self.is_one_of_several else study
