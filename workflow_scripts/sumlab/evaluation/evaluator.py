"""The one evaluator. The study, the commands and the API all score summaries through it.

A study counts each shard in a job of its own, and compares them all in another.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from sumlab.core.counts import CUT, Row
from sumlab.core.documents import Array, Example
from sumlab.core.errors import InputError, unknown
from sumlab.core.notices import Notice
from sumlab.core.plugins.users_code import running
from sumlab.core.tallies import SystemRun, Tally, joined
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.coverage import on_shared_documents
from sumlab.evaluation.design import Design
from sumlab.evaluation.grids import fold_grids
from sumlab.evaluation.metric_output import (
    check_names,
    checked_columns,
    lists_under,
    missing_together,
    unscored,
)
from sumlab.evaluation.metric_specs import MetricSpec
from sumlab.evaluation.rows import comparison_rows, score_rows
from sumlab.evaluation.sums import Sums, collect
from sumlab.metrics import Case, Metric
from sumlab.scoring import Scoring
from sumlab.statistics.reference_means import apart_by_reference, mean_by_case
from sumlab.text.chat_output import CLEANER, WERE_CLEANED, cleaned
from sumlab.text.sentence_marks import in_lines
from sumlab.text.sentences import SPLITTER

TASK = "summarization"
# Summaries by system, then by seed, and then by id.
Systems = Mapping[str, Mapping[int, Mapping[str, str]]]


class Evaluator:
    """It builds each metric once, so a metric may keep what it loads or computes."""

    def __init__(
        self, metrics: Sequence[MetricSpec], scoring: Scoring, with_unreferenced: bool | None = None
    ) -> None:
        """`with_unreferenced` says whether documents without a reference are scored, by the metrics
        that need none. By default they are, if no metric needs one."""
        for spec in metrics:
            if not spec.can_score(scoring.language):
                raise InputError(
                    f"the metric {spec.name} cannot score the language '{scoring.language}'"
                )
        if with_unreferenced is None:
            with_unreferenced = not any(spec.declaration.needs_references for spec in metrics)
        self.specs, self.with_unreferenced = metrics, with_unreferenced
        self.scoring = scoring = scoring.with_files_read()
        self.notices: list[Notice] = []
        self.listed: list[Row] = []  # the lists of texts that metrics gave with their numbers
        self._takes_mean = scoring.references == "mean"
        # With one reference, every rule gives the same.
        rule = "average" if self._takes_mean else scoring.references
        self._for_metrics = scoring.model_copy(update={"references": rule})
        self._metrics = [spec.build() for spec in metrics]
        breaks = f"breaks:{scoring.sentence_breaks}".replace("detect", f"detect#{SPLITTER}")
        self._signatures = []
        for spec, metric in zip(metrics, self._metrics, strict=True):
            with running(spec.name, spec.reference):
                own = metric.signature(self._for_metrics)
            if self._is_averaged(spec):
                own = joined(*(f for f in own.split("|") if not f.startswith("refs:")), "refs:mean")
            version = "" if spec.is_standard else f"metric:{spec.name}#{spec.version}"
            self._signatures.append(joined(own, breaks, CLEANER * scoring.clean, version))

    def as_scored(self, system: str, written: Mapping[str, str]) -> dict[str, str]:
        """A system's texts as `count` takes them: cleaned, and with one sentence a line."""
        scoring, texts = self.scoring, written
        if scoring.clean:
            texts = {name: cleaned(text).text for name, text in written.items()}
            changed = sum(texts[name] != text for name, text in written.items())
            self.notices.append(Notice(WERE_CLEANED, system, changed, len(texts)))
        rules = scoring.language, scoring.sentence_breaks
        return {name: in_lines(text, *rules) for name, text in texts.items()}

    def count(
        self,
        source: SystemRun,
        summaries: Mapping[str, str],
        examples: Sequence[Example],
        others: Systems | None = None,
    ) -> Iterator[Tally]:
        """Each text has one sentence a line. A document without a summary is all misses.

        `others` has the systems that a metric sets this one against.
        """
        by_kind = self._cases_by_kind(summaries, examples)
        for spec, metric, signature in zip(
            self.specs, self._metrics, self._signatures, strict=True
        ):
            whose = source._replace(profile=spec.declaration.profile)
            for kind, all_cases in by_kind.items():
                cases = self._as_declared(spec, all_cases, source.seed, others or {})
                with running(f"{spec.name}, scoring {source.system}", spec.reference):
                    columns = self._columns(spec, metric, cases, source, kind) if cases else {}
                # A formula's counts are all parts of one measure.
                by_measure = {spec.name if spec.has_formula else k: c for k, c in columns.items()}
                for measure, column in by_measure.items():
                    self._note(source.system, measure, column)
                for key, column in columns.items():
                    measure, aggregation, item, counts = self._as_counts(spec, key, column)
                    figure = whose.figure(measure, aggregation, kind, signature)
                    # A metric that may leave a case unscored gives it NaN.
                    is_scored = ~unscored(column)
                    ids = tuple(compress((case.id for case in cases), is_scored))
                    if ids:
                        yield Tally(figure, source.seed, ids, (item,) * len(ids), counts[is_scored])

    def _note(self, system: str, measure: str, column: Array) -> None:
        """Counts the summaries that a metric could not score, or could not read whole."""
        if measure.endswith(CUT):
            what = f"were cut for {measure.removesuffix(CUT)}, or their references were"
            affected = column > 0
        else:
            what, affected = f"could not be scored for {measure}", unscored(column)
        self.notices.append(Notice(what, system, int(affected.sum()), len(column)))

    def _is_averaged(self, spec: MetricSpec) -> bool:
        return self._takes_mean and spec.declaration.needs_references

    def cases(
        self, summaries: Mapping[str, str], examples: Sequence[Example], seed: int, others: Systems
    ) -> Iterator[Case]:
        """All that `count` would hand to its metrics."""
        for cases in self._cases_by_kind(summaries, examples).values():
            for spec in self.specs:
                yield from self._as_handed(spec, self._as_declared(spec, cases, seed, others))

    def _as_declared(
        self, spec: MetricSpec, cases: list[Case], seed: int, others: Systems
    ) -> list[Case]:
        """Those that have what the metric needs, with nothing that it did not ask for."""
        declared = spec.declaration
        if declared.needs_references:
            cases = [case for case in cases if case.references]
        if cases and cases[0].document and not declared.needs_source:
            cases = [case._replace(document=None) for case in cases]
        if self.scoring.sentence_breaks == "none" and declared.needs_references:
            cases = list(map(_without_breaks, cases))
        if declared.against:
            rivals = _summaries_of(declared.against, seed, others, spec.name)
            cases = [case._replace(rival=rivals[case.id]) for case in cases if case.id in rivals]
        return cases

    def _as_handed(self, spec: MetricSpec, cases: list[Case]) -> list[Case]:
        if not self._is_averaged(spec):
            return cases
        return [case._replace(references=[text]) for case in cases for text in case.references]

    def _columns(
        self, spec: MetricSpec, metric: Metric, cases: list[Case], source: SystemRun, kind: str
    ) -> dict[str, Array]:
        sizes, cases = [len(case.references) for case in cases], self._as_handed(spec, cases)
        results = list(metric.count(cases, self._for_metrics))
        columns = checked_columns(spec.name, cases, results, spec.declaration.lists)
        whose = {"system": source.system, "seed": source.seed, "reference": kind}
        self.listed += [
            whose | {"document_id": case.id, "name": name, "texts": [*map(str, texts)]}
            for name in spec.declaration.lists
            for case, texts in zip(cases, lists_under(spec.name, name, results), strict=True)
        ]
        if spec.has_formula:
            is_apart = self._is_averaged(spec)
            return missing_together(apart_by_reference(columns, sizes) if is_apart else columns)
        check_names(spec.name, spec.declaration.measures, columns)
        if not self._is_averaged(spec):
            return columns
        means = {key: mean_by_case(column, sizes) for key, column in columns.items()}
        # A case was cut if it was against any of its references.
        return {key: np.ceil(mean) if key.endswith(CUT) else mean for key, mean in means.items()}

    def collect(self, tallies: Iterable[Tally], groups: Mapping[str, str] = {}) -> Sums:
        pairs = zip(self.specs, self._metrics, strict=True)
        return collect(tallies, {spec.name: metric.figures for spec, metric in pairs}, groups)

    def _cases_by_kind(
        self, summaries: Mapping[str, str], examples: Sequence[Example]
    ) -> dict[str, list[Case]]:
        cases: dict[str, list[Case]] = {}
        # The main table is that of the human references, whether a document has one or not.
        without = ["human"] if self.with_unreferenced else []
        needs_source = any(spec.declaration.needs_source for spec in self.specs)
        for example in examples:
            document = example.document
            for kind in sorted({reference.kind for reference in example.references} or without):
                texts = [summaries.get(document.id, ""), *example.summaries(kind)]
                source = document if needs_source else None
                case = Case(document.id, texts[0], texts[1:], source, example.fields)
                cases.setdefault(kind, []).append(case)
        return cases

    def _as_counts(self, spec: MetricSpec, key: str, column: Array) -> tuple[str, str, str, Array]:
        """The measure, its aggregation, the item and the counts; see `core.counts.Count`."""
        if column.ndim == 2:
            aggregation = "pooled" if self.scoring.average == "pooled" else "mean"
            return key, "given" if self._is_averaged(spec) else aggregation, "", column
        counts = np.column_stack([column, np.zeros(len(column)), np.ones(len(column))])
        return (spec.name, "sums", key, counts) if spec.has_formula else (key, "ratio", "", counts)


def _summaries_of(name: str, seed: int, systems: Systems, metric: str) -> Mapping[str, str]:
    """Those of the same seed, or else of its first. A file's system may go without its suffix."""
    found = [name] if name in systems else [n for n in systems if Path(n).stem == name]
    if len(found) != 1:
        raise InputError(f"the metric {metric}, `against`: {unknown('system', name, systems)}")
    by_seed = systems[found[0]]
    return by_seed.get(seed) or next(iter(by_seed.values()), {})


def _without_breaks(case: Case) -> Case:
    summary, *references = (text.replace("\n", " ") for text in (case.summary, *case.references))
    return case._replace(summary=summary, references=references)


def compare(
    sums: Sums, design: Design, signature: str = "", dev_scores: Sequence[Row] = ()
) -> Comparison:
    """Intervals and paired tests. `dev_scores` choose the member that stands for a grid."""
    folds = list(fold_grids(design.grids, dev_scores, design.measures))
    sums = on_shared_documents(sums, design.tested_with)
    tests = comparison_rows(
        sums, design.all_tests(), design.measures, design.resamples, folds, design.tested_with
    )
    return Comparison(list(score_rows(sums, design.resamples, signature)), list(tests), design)
