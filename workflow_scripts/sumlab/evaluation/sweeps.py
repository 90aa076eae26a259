"""Choosing among a sweep's candidates, without the test set."""

from collections.abc import Sequence
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError, warn
from sumlab.evaluation.coverage import Coverage, common
from sumlab.evaluation.sums import Sums
from sumlab.statistics import resampling
from sumlab.statistics.formulas import Statistic


def choose_candidate(candidates: Sequence[Sums], objective: Measure) -> dict[str, Any]:
    """The first of equals wins. So does the first of candidates that cannot be ranked.

    They are compared on the documents for which all of them have the objective.
    """
    scored = [_runs(sums, objective) for sums in candidates]
    if any(candidates) and not any(scored):
        raise InputError(f"the sweep has no {objective.name} on dev documents to choose by")
    shared = common([run.documents for runs in scored for run in runs] or [()])
    lists = (
        documents
        for sums in candidates
        for figure in sums
        if figure.reference in ("", "human")
        for documents in sums.documents(figure).values()
    )
    coverage = Coverage(len(shared), len(set().union(*lists)))
    values = [
        _value([run.on(shared) for run in runs], objective) if runs and coverage.is_enough else None
        for runs in scored
    ]
    found = [value for value in values if value is not None]
    best = min(found, default=None) if objective.lower_is_better else max(found, default=None)
    choice = {"chosen": values.index(best), "metric": objective.name, "values": values}
    if not coverage.is_enough:
        warn(
            f"a sweep takes its first setting, as only {coverage.shared} of {coverage.total} "
            f"documents have {objective.name} under every setting"
        )
    return choice


def _runs(sums: Sums, objective: Measure) -> list[Statistic]:
    """One for each seed, and none for a candidate that was left out."""
    for figure, by_seed in sums.items():
        runs = list(by_seed.values())
        if figure.reference in ("", "human") and objective.name in runs[0].metrics:
            return runs
    return []


def _value(runs: Sequence[Statistic], objective: Measure) -> float:
    return float(resampling.value(runs)[runs[0].metrics.index(objective.name)])
