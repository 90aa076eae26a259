"""A comparison of systems: their scores, who ranks where, and which differences are significant."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from sumlab.core.counts import Measure, Row, measure_named
from sumlab.evaluation import captions
from sumlab.evaluation.design import Design
from sumlab.evaluation.grids import FoldedGrid, fold_grids
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.evaluation.ranking import best_first, is_ranked, leaders
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Cell, interval, mark
from sumlab.report.sheets.latex import latex
from sumlab.statistics.resampling import ALPHA

if TYPE_CHECKING:
    import pandas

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
        self.scores = [row for row in scores if row["seed"] is None]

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
        """All rows of these scores' systems in the same table: every measure, and every seed."""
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

    def mark(self, score: Row, baseline: str) -> str:
        return mark(self.test(score, baseline))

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
        return best_first(rows, self.measure(keys["task"], keys["metric"]))[0]["system"]

    def main_baseline(self, task: str) -> str:
        return self.strongest_baseline(self.ranked(task))

    # Tables, for a comparison of one task on one set of documents

    def records(self) -> list[Row]:
        """p is Holm's, against the first baseline of the system's protocol."""
        rows = []
        for score in self.scores:
            test = self._first_test(score)
            reasons = captions.why_not_ranked(score), captions.why_no_interval(score)
            rows.append(
                {key: score[key] for key in ("system", "metric", "value", "ci_low", "ci_high")}
                | {"p": test and test["p_holm"], "detectable": test and test["detectable"]}
                | {"n": score["n"], "groups": captions.groups_of(score)}
                | {"protocol": score["protocol"], "ranked": is_ranked(score)}
                | {"reason": "; ".join(filter(None, reasons)) or None}
            )
        return rows

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self.records())

    def to_sheet(self, measures: Sequence[Measure], with_p: bool = True) -> Sheet:
        """The systems keep their order within each protocol, and a line divides the protocols."""
        protocols = {row["system"]: row["protocol"] for row in self.scores}
        systems = sorted(protocols, key=lambda name: list(PROTOCOLS).index(protocols[name]))
        records = {(row["system"], row["metric"]): row for row in self.records()}
        columns: list[tuple[str, list[Cell]]] = [("System", [*systems])]
        for measure in measures:
            found = (records.get((name, measure.name)) for name in systems)
            columns.append(
                (measure.label, [_cell(r, measure, with_p) if r else None for r in found])
            )
        footnote = captions.footnote(self.all_scores, measures)
        if set(protocols.values()) != {"document"}:
            columns.append(("Protocol", [PROTOCOLS[protocols[name]] for name in systems]))
            footnote += " Only systems under the same protocol are compared."
        labels, cells = zip(*columns, strict=True)
        rows = [list(row) for row in zip(*cells, strict=True)]
        in_order = [protocols[name] for name in systems]
        return Sheet(
            "comparison",
            self._title(rows, with_p),
            list(labels),
            rows,
            self.signature,
            ruled={in_order.index(protocol) for protocol in in_order} - {0},
            footnote=footnote,
        )

    def _title(self, rows: list[list[Cell]], with_p: bool) -> str:
        tests = filter(None, map(self._first_test, self.scores))
        baselines = list(dict.fromkeys(test["baseline"] for test in tests))
        if not baselines:
            return "With 95% intervals"
        title = (
            f"With 95% intervals. p is Holm's, from paired tests against {' or '.join(baselines)}"
        )
        if not with_p:
            title += f"; * marks p < {ALPHA}"
        elif any(" d=" in str(cell) for row in rows for cell in row):
            title += ". d is the difference that these documents would detect four times in five"
        return title

    def to_latex(self, measures: Sequence[Measure]) -> str:
        return latex(self.to_sheet(measures, with_p=False))

    @property
    def signature(self) -> str:
        """Every field that a score's signature has."""
        fields = (field for row in self.scores for field in row["signature"].split("|"))
        kept = dict.fromkeys(field for field in fields if field not in ("agg:ratio", "agg:sums"))
        return "|".join([f"n:{captions.fullest(self.scores)['n']}", *kept])

    def _first_test(self, score: Row) -> Row | None:
        """Against the first baseline that has the score's own protocol."""
        baseline = self._first_baselines.get(score["protocol"], "")
        return self.test(score, baseline)

    @cached_property
    def _first_baselines(self) -> dict[str, str]:
        """By protocol."""
        protocols = {row["system"]: row["protocol"] for row in self.scores}
        found: dict[str, str] = {}
        for name in (name for names in self.design.baselines.values() for name in names):
            if name in protocols:
                found.setdefault(protocols[name], name)
        return found

    @cached_property
    def _scored(self) -> set[tuple[str, str]]:
        return {(row["task"], row["metric"]) for row in self.scores}

    @cached_property
    def _tests(self) -> dict[tuple[str, ...], Row]:
        return {(*_key(row), row["baseline"]): row for row in self.tests}

    @cached_property
    def _by_system(self) -> dict[tuple[str, ...], list[Row]]:
        rows: dict[tuple[str, ...], list[Row]] = {}
        for row in self.all_scores:
            rows.setdefault(_key(row)[:-1], []).append(row)
        return rows

    @cached_property
    def _by_seed(self) -> dict[tuple[str, ...], list[float]]:
        values: dict[tuple[str, ...], list[float]] = {}
        for row in self.all_scores:
            if row["seed"] is not None:
                values.setdefault(_key(row), []).append(row["value"])
        return values


def _key(row: Row) -> tuple[str, ...]:
    return tuple(row[key] for key in _KEY)


def _cell(row: Row, measure: Measure, with_p: bool) -> str:
    text = f"{row['value']:.{measure.digits}f}"
    if measure.tested:
        text += (
            " [undefined]" if row["ci_low"] is None else f" {interval(row, measure.digits).text}"
        )
    if row["p"] is None:
        return text
    if not with_p:
        return text + "*" * (row["p"] < ALPHA)
    text += f" p={row['p']:.2g}"
    if row["p"] >= ALPHA and row["detectable"]:
        text += f" d={row['detectable']:.{measure.digits}f}"
    return text


def matching(rows: Iterable[Row], **wanted: object) -> list[Row]:
    return [row for row in rows if wanted.items() <= row.items()]
