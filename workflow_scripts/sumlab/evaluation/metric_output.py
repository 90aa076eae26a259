"""Checking what a metric gave."""

from collections.abc import Collection, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np

from sumlab.core.counts import Measure
from sumlab.core.documents import Array
from sumlab.core.errors import InputError, listed
from sumlab.metrics import Case, Counted


def checked_columns(
    metric: str, cases: Sequence[Case], results: list[Counted], lists: Collection[str] = ()
) -> dict[str, Array]:
    """By name, a number for each case, or three. A case that it could not score gets NaN. The names
    in `lists` hold no numbers."""
    ids = [case.id for case in cases]
    if len(results) != len(ids):
        raise InputError(f"the metric {metric} gave {len(results)} results for {len(ids)} cases")
    for name, counted in zip(ids, results, strict=True):
        if not isinstance(counted, Mapping) or counted.keys() != results[0].keys():
            raise InputError(
                f"the metric {metric}, document '{name}': each case needs a dict with the same "
                f"names, not {counted!r}"
            )
    columns = {}
    for key in (key for key in results[0] if key not in lists):
        values = [counted[key] for counted in results]
        if (column := _numbers(values)) is None:
            first = next(value for value in values if value is not None)
            wrong = next(k for k, value in enumerate(values) if _numbers([first, value]) is None)
            raise InputError(
                f"the metric {metric}, document '{ids[wrong]}': '{key}' must be one finite "
                f"number or three, not {values[wrong]!r}"
            )
        columns[key] = column
    return columns


def check_names(metric: str, declared: Sequence[Measure], columns: Mapping[str, Array]) -> None:
    """Otherwise a misnamed measure would be an empty column."""
    if any(unscored(column).all() for column in columns.values()):
        return  # it does not show whether it has one number or three
    sides = ("_f1", "_precision", "_recall")
    given = [key + side for key, c in columns.items() for side in (sides if c.ndim == 2 else [""])]
    names = [measure.name for measure in declared]
    if names and not set(names) & set(given):
        raise InputError(
            f"the metric {metric} declares {listed(names)}, but its `count` gives {listed(given)}"
        )


def lists_under(metric: str, name: str, results: Sequence[Counted]) -> list[Sequence[Any]]:
    found: list[Any] = [counted.get(name) for counted in results]
    if not all(isinstance(each, list | tuple) for each in found):
        raise InputError(f"the metric {metric}: each case needs a list of texts under '{name}'")
    return found


def unscored(column: Array) -> Array:
    """For each case, whether the metric gave it no figure."""
    return np.isnan(column if column.ndim == 1 else column.sum(axis=1))


def missing_together(columns: Mapping[str, Array]) -> dict[str, Array]:
    """A formula sums its counts over the same cases, so a case that lacks one count lacks all."""
    lacks_one = np.any([unscored(column) for column in columns.values()], axis=0)
    return {key: np.where(lacks_one, np.nan, column.T).T for key, column in columns.items()}


def _numbers(values: list[Any]) -> "Array | None":
    if missing := [k for k, value in enumerate(values) if value is None]:
        filler = next((value for value in values if value is not None), 0)
        found = _numbers([filler if value is None else value for value in values])
        if found is not None:
            found[missing] = np.nan
        return found
    try:
        column = np.array(values)
    except ValueError:  # some are one number, and others three
        return None
    is_numeric = column.dtype.kind in "biuf" or all(isinstance(n, Real) for n in column.flat)
    if not is_numeric or column.shape[1:] not in ((), (3,)):
        return None
    column = column.astype(float)
    return column if np.isfinite(column).all() else None
