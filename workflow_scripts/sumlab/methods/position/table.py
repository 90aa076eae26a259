"""The position table: how much topline credit each position gets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.rounding import dot

Credits = Sequence[Sequence[float]]  # for each document, each sentence's share of its optima
DOCUMENTS_IN_A_GROUP = 15
MOST_GROUPS = 8


class Points(NamedTuple):
    i: Array
    n: Array
    target: Array
    weight: Array


def position_table(credits: Credits) -> dict[str, Array]:
    """`frequency` is the paper's share of all credit; `rate` divides by the documents that long."""
    rows = sentence_rows(credits)
    documents = np.bincount(rows.i)[1:]
    credit = np.bincount(rows.i, rows.target)[1:]
    return {
        "position": np.arange(1, len(documents) + 1),
        "documents": documents,
        "credit": credit,
        "frequency": credit / max(credit.sum(), 1e-12),
        "rate": credit / documents,
    }


def sentence_rows(credits: Credits) -> Points:
    """One point for each (document, position)."""
    lengths = np.array([len(credit) for credit in credits], int)
    i = np.array([position for length in lengths for position in range(1, length + 1)], int)
    target = np.array([share for credit in credits for share in credit])
    return Points(i, np.repeat(lengths, lengths), target, np.ones(len(i)))


def regression_points(credits: Credits, target: str) -> Points:
    """The table to fit. Rates come by groups of documents of like length, so that n can matter.

    Single rows would not do: most are 0, so that 0 would have the least absolute error.
    """
    if target == "frequency":
        table = position_table(credits)
        n = np.full(len(table["position"]), np.mean([len(credit) for credit in credits]))
        return Points(table["position"], n, table["frequency"], np.ones(len(n)))
    ordered = sorted(credits, key=len)
    count = int(np.clip(len(ordered) // DOCUMENTS_IN_A_GROUP, 1, MOST_GROUPS))
    groups = []
    for members in np.array_split(np.arange(len(ordered)), count):
        rows = sentence_rows([ordered[member] for member in members])
        documents, n, credit = (
            np.bincount(rows.i, w)[1:] for w in (rows.weight, rows.n, rows.target)
        )
        groups.append((np.arange(1, len(n) + 1), n / documents, credit / documents, documents))
    return Points(*map(np.concatenate, zip(*groups, strict=True)))


def line_fit(values: Array, points: Points) -> tuple[float, float]:
    """The scale and offset of least weighted squared error."""
    weight, total = points.weight, points.weight.sum()
    mean, target = dot(weight, values) / total, dot(weight, points.target) / total
    spread = dot(weight, (values - mean) ** 2)
    flat = spread <= 1e-20 * total * mean**2
    scale = 0.0 if flat else dot(weight, (values - mean) * (points.target - target)) / spread
    return float(scale), float(target - scale * mean)
