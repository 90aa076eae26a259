"""`references: mean`: the mean of a metric's figures against each reference by itself."""

from collections.abc import Mapping, Sequence

import numpy as np

from sumlab.core.documents import Array
from sumlab.statistics.formulas import Formula, precision_recall_f1, ratio

# A formula needs its counts apart. Those against a document's first reference are `name@0`.
_MARK, _DOCUMENTS = "@", "documents with a reference"


def mean_by_case(column: Array, sizes: Sequence[int]) -> Array:
    """From a row for each reference to one for each case. Counts become P, R and F1 first."""
    figures = precision_recall_f1(column) if column.ndim == 2 else column
    return (np.add.reduceat(figures, np.cumsum(sizes) - sizes).T / sizes).T


def apart_by_reference(columns: Mapping[str, Array], sizes: Sequence[int]) -> dict[str, Array]:
    firsts, found = np.cumsum(sizes) - sizes, {}
    for name, column in {**columns, _DOCUMENTS: np.ones(sum(sizes))}.items():
        for number in range(max(sizes)):
            has_it = number < np.array(sizes)
            found[f"{name}{_MARK}{number}"] = column[firsts + number * has_it] * has_it
    return found


def over_references(formula: Formula) -> Formula:
    """The formula itself, unless the counts are apart."""

    def averaged(sums: Mapping[str, Array]) -> Mapping[str, Array]:
        if f"{_DOCUMENTS}{_MARK}0" not in sums:
            return formula(sums)
        by_reference: dict[str, dict[str, Array]] = {}
        for key, total in sums.items():
            name, _, number = key.rpartition(_MARK)
            by_reference.setdefault(number, {})[name] = total
        weights = np.array([each.pop(_DOCUMENTS) for each in by_reference.values()])
        figures = list(map(formula, by_reference.values()))
        return {
            name: ratio(
                (weights * np.nan_to_num([f[name] for f in figures])).sum(0), weights.sum(0)
            )
            for name in figures[0]
        }

    return averaged
