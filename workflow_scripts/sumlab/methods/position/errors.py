"""An equation's error on the (document, position) rows of a held-out document."""

from collections.abc import Iterator, Sequence

import numpy as np

from sumlab.core.counts import Count
from sumlab.methods.position.formula import evaluate


def error_counts(
    formula: str, scale: float, offset: float, document: str, credit: Sequence[float]
) -> Iterator[Count]:
    length = len(credit)
    values = evaluate(formula, np.arange(1, length + 1), length)
    rates = np.clip(np.nan_to_num(scale * values + offset), 0, 1)
    errors = np.abs(rates - credit)
    yield Count("squared_error", "ratio", document, "", (errors**2).sum(), 0, length)
    yield Count("absolute_error", "ratio", document, "", errors.sum(), 0, length)
