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
    name: str,
    counts: Sequence[Sequence[pa.Table]],
    objective: Measure,
    formulas: Mapping[str, Formula],
) -> dict[str, Any]:
    """`counts` holds each candidate's tables. The first of equals wins."""
    values = []
    for tables in counts:
        for figure, by_seed in collect(tables, formulas).items():
            runs = list(by_seed.values())
            if figure.reference in ("", "human") and objective.name in runs[0].metrics:
                values.append(float(resampling.value(runs)[runs[0].metrics.index(objective.name)]))
    if not values:
        raise InputError(
            f"the sweep '{name}' has no {objective.name} on dev documents to choose by"
        )
    best = min(values) if objective.lower_is_better else max(values)
    return {"chosen": values.index(best), "metric": objective.name, "values": values}
