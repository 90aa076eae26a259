"""The one evaluator. The study, the commands and the API all score summaries through it.

A study counts each shard in a job of its own, and compares them all in another.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from sumlab.core.counts import Row
from sumlab.core.documents import Array, Example
from sumlab.core.errors import InputError
from sumlab.engine.userscode import running
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.metrics import MetricSpec
from sumlab.metrics import Case, Counted, Scoring
from sumlab.statistics.aggregate import comparison_rows, score_rows
from sumlab.statistics.grids import folds_of
from sumlab.statistics.tallies import Collected, Source, Tally, collect, joined
from sumlab.text.sentences import SPLITTER

TASK = "summarization"


class Evaluator:
    """It builds each metric once, so a metric may keep what it loads or computes."""

    def __init__(self, metrics: Sequence[MetricSpec], scoring: Scoring) -> None:
        self.specs, self.scoring = metrics, scoring
        self._metrics = [spec.build() for spec in metrics]
        breaks = f"breaks:{scoring.sentence_breaks}".replace("detect", f"detect#{SPLITTER}")
        self._signatures = []
        for spec, metric in zip(metrics, self._metrics, strict=True):
            with running(spec.name, spec.reference):
                own = metric.signature(scoring)
            version = "" if spec.is_standard else f"metric:{spec.name}#{spec.version}"
            self._signatures.append(joined(own, breaks, version))

    def count(
        self, source: Source, summaries: Mapping[str, str], examples: Sequence[Example]
    ) -> Iterator[Tally]:
        """Each text has one sentence a line. A document without a summary is all misses."""
        for kind, cases in self._cases_by_kind(summaries, examples).items():
            ids = tuple(case.id for case in cases)
            for spec, metric, signature in zip(
                self.specs, self._metrics, self._signatures, strict=True
            ):
                given = cases
                if not spec.declaration.needs_source:
                    given = [Case(case.id, case.summary, case.references) for case in cases]
                with running(f"{spec.name}, scoring {source.system}", spec.reference):
                    columns = _columns(spec.name, ids, list(metric.count(given, self.scoring)))
                whose = source._replace(profile=spec.declaration.profile)
                for key, column in columns.items():
                    measure, aggregation, item, counts = self._as_counts(spec, key, column)
                    figure = whose.figure(measure, aggregation, kind, signature)
                    yield Tally(figure, source.seed, ids, (item,) * len(ids), counts)

    def collect(self, tallies: Iterable[Tally]) -> Collected:
        pairs = zip(self.specs, self._metrics, strict=True)
        return collect(tallies, {spec.name: metric.figures for spec, metric in pairs})

    def _cases_by_kind(
        self, summaries: Mapping[str, str], examples: Sequence[Example]
    ) -> dict[str, list[Case]]:
        cases: dict[str, list[Case]] = {}
        for example in examples:
            document = example.document
            for kind in sorted({reference.kind for reference in example.references}):
                texts = [summaries.get(document.id, ""), *example.summaries(kind)]
                if self.scoring.sentence_breaks == "none":
                    texts = [text.replace("\n", " ") for text in texts]
                cases.setdefault(kind, []).append(Case(document.id, texts[0], texts[1:], document))
        return cases

    def _as_counts(self, spec: MetricSpec, key: str, column: Array) -> tuple[str, str, str, Array]:
        """The measure, its aggregation, the item and the counts; see `core.counts.Count`."""
        if column.ndim == 2:
            return key, "pooled" if self.scoring.average == "pooled" else "mean", "", column
        counts = np.column_stack([column, np.zeros(len(column)), np.ones(len(column))])
        return (spec.name, "sums", key, counts) if spec.has_formula else (key, "ratio", "", counts)


def compare(
    collected: Collected, design: Design, signature: str = "", dev_scores: Sequence[Row] = ()
) -> Comparison:
    """Intervals and paired tests. `dev_scores` choose the member that stands for a grid."""
    folds = list(folds_of(design.grids, dev_scores, design.measures))
    tests = comparison_rows(collected, design.all_tests(), design.measures, design.resamples, folds)
    return Comparison(list(score_rows(collected, design.resamples, signature)), list(tests), design)


def _columns(metric: str, ids: Sequence[str], results: list[Counted]) -> dict[str, Array]:
    """What a metric gave, checked: by name, a number for each case, or three."""
    if len(results) != len(ids):
        raise InputError(f"the metric {metric} gave {len(results)} results for {len(ids)} cases")
    for name, counted in zip(ids, results, strict=True):
        if not isinstance(counted, Mapping) or counted.keys() != results[0].keys():
            raise InputError(
                f"the metric {metric}, document '{name}': each case needs a dict with the same "
                f"names, not {counted!r}"
            )
    columns = {}
    for key in results[0]:
        values = [counted[key] for counted in results]
        if (column := _numbers(values)) is None:
            wrong = next(
                k for k, value in enumerate(values) if _numbers([values[0], value]) is None
            )
            raise InputError(
                f"the metric {metric}, document '{ids[wrong]}': '{key}' must be one finite "
                f"number or three, not {values[wrong]!r}"
            )
        columns[key] = column
    return columns


def _numbers(values: list[Any]) -> "Array | None":
    try:
        column = np.array(values)
    except ValueError:  # some are one number, and others three
        return None
    is_numeric = column.dtype.kind in "biuf" or all(isinstance(n, Real) for n in column.flat)
    if not is_numeric or column.shape[1:] not in ((), (3,)):
        return None
    column = column.astype(float)
    return column if np.isfinite(column).all() else None
