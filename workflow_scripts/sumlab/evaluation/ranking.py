"""Putting rows of scores in order, with their ties, and without those that cannot be ranked."""

from collections.abc import Iterable, Sequence
from math import isclose
from statistics import fmean

from sumlab.core.counts import Measure, Row
from sumlab.evaluation.coverage import can_be_ranked

# Equal figures may differ by this much, from the rounding in their sums.
TIE = 1e-12


def is_ranked(row: Row) -> bool:
    return can_be_ranked(row["signature"])


def are_tied(first: Row, second: Row) -> bool:
    return isclose(first["value"], second["value"], rel_tol=TIE, abs_tol=TIE)


def best_first(rows: Iterable[Row], measure: Measure) -> list[Row]:
    """Rows that cannot be ranked come last, by name."""
    sign, rows = 1 if measure.lower_is_better else -1, list(rows)
    ranked = sorted(filter(is_ranked, rows), key=lambda row: sign * row["value"])
    return ranked + sorted((r for r in rows if not is_ranked(r)), key=lambda row: row["system"])


def tied_with(row: Row, rows: Iterable[Row]) -> list[Row]:
    """Those of the ranked rows that have this one's figure. It is among them."""
    return [other for other in rows if is_ranked(other) and are_tied(row, other)]


def leaders(ordered: Sequence[Row]) -> list[Row]:
    """The rows that rank first, of rows that are best first. None, if they cannot be ranked."""
    return tied_with(ordered[0], ordered) if ordered else []


def by_mean_rank(rankings: Iterable[Sequence[Row]]) -> list[str]:
    """The systems of several corpora, best first. Their scores do not average, but ranks do.

    Tied systems share the mean of their ranks, and a system that is ranked nowhere comes last.
    """
    ranks: dict[str, list[float]] = {}
    for rows in rankings:
        ranked = list(filter(is_ranked, rows))
        for row in rows:
            own = ranks.setdefault(row["system"], [])
            if is_ranked(row):
                places = (k for k, other in enumerate(ranked) if are_tied(row, other))
                own.append(fmean(places) / len(ranked))
    return sorted(ranks, key=lambda system: fmean(ranks[system] or [1]))
