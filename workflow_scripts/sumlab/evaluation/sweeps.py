"""Choosing among a sweep's candidates, without the test set."""

from collections.abc import Sequence
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError
from sumlab.statistics import resampling
from sumlab.statistics.tallies import Collected


def choose_candidate(candidates: Sequence[Collected], objective: Measure) -> dict[str, Any]:
    """The first of equals wins."""
    values = [_value(collected, objective) for collected in candidates]
    scored = [value for value in values if value is not None]
    best = min(scored, default=None) if objective.lower_is_better else max(scored, default=None)
    return {"chosen": values.index(best), "metric": objective.name, "values": values}


def _value(collected: Collected, objective: Measure) -> float | None:
    """None for a candidate that was left out."""
    for figure, by_seed in collected.items():
        runs = list(by_seed.values())
        if figure.reference in ("", "human") and objective.name in runs[0].metrics:
            return float(resampling.value(runs)[runs[0].metrics.index(objective.name)])
    if collected:
        raise InputError(f"the sweep has no {objective.name} on dev documents to choose by")
    return None
