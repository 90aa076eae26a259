"""Choosing among a sweep's candidates, without the test set."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError
from sumlab.statistics import resampling
from sumlab.statistics.aggregate import collect
from sumlab.statistics.measures import Formula


def choose_candidate(
    counts: Sequence[Sequence[pa.Table]],
    objective: Measure,
    formulas: Mapping[str, Formula],
) -> dict[str, Any]:
    """`counts` holds each candidate's tables. The first of equals wins."""
    values = [_value(tables, objective, formulas) for tables in counts]
    scored = [value for value in values if value is not None]
    best = min(scored, default=None) if objective.lower_is_better else max(scored, default=None)
    return {"chosen": values.index(best), "metric": objective.name, "values": values}


def _value(
    tables: Sequence[pa.Table], objective: Measure, formulas: Mapping[str, Formula]
) -> float | None:
    """None for a candidate that was left out."""
    collected = collect(tables, formulas)
    for figure, by_seed in collected.items():
        runs = list(by_seed.values())
        if figure.reference in ("", "human") and objective.name in runs[0].metrics:
            return float(resampling.value(runs)[runs[0].metrics.index(objective.name)])
    if collected:
        raise InputError(f"the sweep has no {objective.name} on dev documents to choose by")
    return None
