"""Scoring systems outside a study. A study takes the same steps, each in a job of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

from sumlab.core.counts import PRF, WITH_SIDES
from sumlab.core.documents import groups_of
from sumlab.core.errors import InputError, warn
from sumlab.core.notices import Notice, warnings_by_kind
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.copies import copy_notices
from sumlab.evaluation.design import OBJECTIVE, Design
from sumlab.evaluation.evaluator import TASK, Evaluator, compare
from sumlab.evaluation.inputs import Inputs
from sumlab.evaluation.metric_specs import with_precision_and_recall
from sumlab.evaluation.slices import compare_slices, slices_of
from sumlab.evaluation.sums import Sums


def sums_of(inputs: Inputs, evaluator: Evaluator) -> Sums:
    all_texts = {name: runs.by_seed for name, runs in inputs.systems.items()}
    tallies = (
        tally
        for name, runs in inputs.systems.items()
        for seed, texts in runs.by_seed.items()
        for tally in evaluator.count(
            SystemRun(TASK, "test", runs.protocol, name, seed=seed),
            texts,
            inputs.examples,
            all_texts,
        )
    )
    sums = evaluator.collect(tallies, groups_of(example.document for example in inputs.examples))
    _warn_of(evaluator.notices)
    return sums


def compare_systems(
    inputs: Inputs, evaluator: Evaluator, has_usual_metrics: bool, by: str | None = None
) -> Comparison:
    """The first system of each protocol is its baseline. With the usual metrics, the table is
    ranked and laid out as a study's. Otherwise it shows those that were asked for."""
    _warn_of(list(_doubts_about(inputs)))
    lacking = sum(not example.references for example in inputs.examples)
    if lacking and not evaluator.with_unreferenced:
        warn(f"{lacking} of {len(inputs.examples)} documents have no reference, and are not scored")
    declared = [measure for spec in evaluator.specs for measure in spec.declaration.measures]
    columns = [] if has_usual_metrics else [measure.name for measure in declared]
    if has_usual_metrics:
        declared.sort(key=lambda measure: measure.name != OBJECTIVE)
    measures = [each for measure in declared for each in with_precision_and_recall(measure)]
    baselines = {runs.protocol: name for name, runs in reversed(inputs.systems.items())}
    design = Design({TASK: measures}, {TASK: list(baselines.values())}, columns=columns)
    # A column that cannot be used is refused before a slow or paid metric runs.
    slices = slices_of(by, inputs.examples) if by else {}
    sums = sums_of(inputs, evaluator)
    whole = compare(sums, design)
    if by:
        whole.by, whole.slices = by, compare_slices(sums, design, by, slices)
    return whole


def scores_by_document(sums: Sums) -> dict[str, dict[str, Any]]:
    """Of one system, by id. A measure has a number, or its precision, recall and F1."""
    found: dict[str, dict[str, Any]] = {}
    for figure, by_seed in sums.items():
        run, *further = by_seed.values()
        if further:
            raise InputError("these are several samples of a system, which `compare` can score")
        for name, values in zip(run.documents, run.figures(run.sums).tolist(), strict=True):
            if figure.aggregation in WITH_SIDES:
                found.setdefault(name, {})[figure.measure] = dict(zip(PRF, values, strict=True))
            else:
                found.setdefault(name, {}).update(zip(run.metrics, values, strict=True))
    return found


def _doubts_about(inputs: Inputs) -> Iterator[Notice]:
    for name, runs in inputs.systems.items():
        for texts in runs.by_seed.values():
            yield from copy_notices(name, texts, inputs.examples)
            empty = sum(not text.strip() for text in texts.values())
            yield Notice("are empty", name, empty, len(texts))


def _warn_of(notices: Sequence[Notice]) -> None:
    for warning in warnings_by_kind(notices).values():
        warn(warning)
