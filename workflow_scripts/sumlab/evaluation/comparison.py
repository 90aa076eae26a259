"""A comparison of systems: their scores, who ranks where, and which differences are significant."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from sumlab.core.counts import Measure, Row, measure_named
from sumlab.evaluation import captions
from sumlab.evaluation.design import Design
from sumlab.evaluation.grids import FoldedGrid, fold_grids
from sumlab.evaluation.ranking import best_first, leaders

SCOPE = ("task", "split", "protocol", "reference", "profile")
_KEY = (*SCOPE, "system", "metric")
# For each task, the protocol and the reference of its main table.
MAIN = {
    "summarization": ("document", "human"),
    "linking": ("whole-paper", ""),
    "facets": ("gold-spans", ""),
}


class Comparison:
    """Its rows are those of `scores.parquet` and `comparisons.parquet`."""

    def __init__(self, scores: Sequence[Row], tests: Sequence[Row], design: Design) -> None:
        self.all_scores, self.tests, self.design = scores, tests, design
        # The column that its documents are sliced by, and the comparison for each of its values.
        self.by, self.slices = "", dict[str, Comparison]()
        self._by_seed: dict[tuple[str, ...], list[float]] = {}
        for row in (row for row in scores if row["seed"] is not None):
            self._by_seed.setdefault(_key(row), []).append(row["value"])
        # Each system's mean over its seeds, with their number.
        means = (row for row in scores if row["seed"] is None)
        self.scores: list[Row] = [{"seeds": len(self.by_seed(row)) or 1} | row for row in means]

    @cached_property
    def split(self) -> str:
        """The split that findings are drawn from."""
        return "test" if any(row["split"] == "test" for row in self.scores) else "dev"

    def objective(self, task: str) -> Measure:
        """A corpus without references is ranked by the first measure that needs none."""
        measures = self.design.measures[task]
        scored = (m for m in measures if m.tested and (task, m.name) in self._scored)
        return next(scored, measures[0])

    def measure(self, task: str, name: str) -> Measure:
        return measure_named(name, self.design.measures[task])

    def find(self, **wanted: str) -> list[Row]:
        return matching(self.scores, **{"profile": "corrected", **wanted})

    def beside(self, scores: Iterable[Row]) -> list[Row]:
        """All rows of these scores' systems in the same table: one for every measure."""
        systems = dict.fromkeys(_key(row)[:-1] for row in scores)
        return [row for system in systems for row in self._by_system[system]]

    def by_seed(self, score: Row) -> list[float]:
        return self._by_seed.get(_key(score), [])

    # Ranking

    def ranked(self, task: str, measure: Measure | None = None, **scope: str) -> list[Row]:
        """Best first, and then those that cannot be ranked. By default the task's main table, by
        its objective."""
        measure = measure or self.objective(task)
        return best_first(self.table_of(task, metric=measure.name, **scope), measure)

    def table_of(self, task: str, **scope: str) -> list[Row]:
        """The scores on every measure. By default those of the task's main table."""
        main = {"split": self.split, "protocol": MAIN[task][0], "reference": MAIN[task][1]}
        return self.find(task=task, **main | scope)

    def shown(self, task: str, measure: Measure | None = None) -> list[Row]:
        """The main table with a large grid as its best member."""
        return [r for r in self.ranked(task, measure) if not self.is_folded(task, r["system"])]

    def asked_rows(self, task: str) -> Sequence[str]:
        return self.design.rows if task == "summarization" else ()

    def set_apart(self, task: str, **wanted: str) -> list[Row]:
        """The scores of the table's systems that were given more than the ranked ones."""
        (protocol, reference), names = MAIN[task], {*self.asked_rows(task), *self.design.apart}
        rows = self.find(task=task, split=self.split, reference=reference, **wanted)
        return [row for row in rows if row["system"] in names and row["protocol"] != protocol]

    def chosen(self, task: str, **scope: str) -> str:
        """Of a table's systems, the one that ranks first on dev documents, if any."""
        return next(iter(self.first_on_dev(task, **scope)), "")

    def first_on_dev(self, task: str, **scope: str) -> list[str]:
        """Of a table's systems, those that tie for the first rank on dev documents, by name."""
        present = {row["system"] for row in self.ranked(task, None, **scope)}
        on_dev = self.ranked(task, None, split="dev", **scope)
        return sorted(
            row["system"] for row in leaders([r for r in on_dev if r["system"] in present])
        )

    @cached_property
    def folded_grids(self) -> list[FoldedGrid]:
        return list(fold_grids(self.design.grids, self.scores, self.design.measures))

    def is_folded(self, task: str, system: str) -> bool:
        return any(fold.task == task and system in fold.others for fold in self.folded_grids)

    # Baselines and marks

    def test(self, score: Row, baseline: str) -> Row | None:
        return self._tests.get((*_key(score), baseline))

    def baselines(self, scores: Sequence[Row]) -> list[str]:
        """Those of the task's baselines that some of these scores were tested against."""
        names = self.design.baselines.get(scores[0]["task"], []) if scores else []
        return [name for name in names if any(self.test(row, name) for row in scores)]

    def strongest_baseline(self, scores: Sequence[Row]) -> str:
        """On the documents and the measure of these scores."""
        names = self.baselines(scores)
        if not names:
            return ""
        keys = {key: scores[0][key] for key in ("task", "split", "reference", "profile", "metric")}
        rows = [row for row in self.find(**keys) if row["system"] in names]
        ordered = best_first(rows, self.measure(keys["task"], keys["metric"]))
        return ordered[0]["system"] if ordered else names[0]  # a user may have left its row out

    def main_baseline(self, task: str) -> str:
        return self.strongest_baseline(self.ranked(task))

    def baseline_for(self, task: str, measure: Measure) -> str:
        """The main one, unless that lacks this measure or the objective cannot be ranked."""
        rows, usual = self.ranked(task, measure), self.main_baseline(task)
        return usual if usual in self.baselines(rows) else self.strongest_baseline(rows)

    @property
    def signature(self) -> str:
        """Every field that a score's signature has."""
        fields = (field for row in self.scores for field in row["signature"].split("|"))
        kept = dict.fromkeys(field for field in fields if field not in ("agg:ratio", "agg:sums"))
        return "|".join([f"n:{captions.fullest(self.scores)['n']}", *kept])

    @cached_property
    def _scored(self) -> set[tuple[str, str]]:
        return {(row["task"], row["metric"]) for row in self.scores}

    @cached_property
    def _tests(self) -> dict[tuple[str, ...], Row]:
        return {(*_key(row), row["baseline"]): row for row in self.tests}

    @cached_property
    def _by_system(self) -> dict[tuple[str, ...], list[Row]]:
        rows: dict[tuple[str, ...], list[Row]] = {}
        for row in self.scores:
            rows.setdefault(_key(row)[:-1], []).append(row)
        return rows


def _key(row: Row) -> tuple[str, ...]:
    return tuple(row[key] for key in _KEY)


def matching(rows: Iterable[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]
