"""Pearson's r, Spearman's rho and Kendall's tau-b of weighted points, compiled.

A weight of 2 stands for two copies of a point. So a resample is only a row of weights, and the
points are sorted once for all of them.
"""

import numpy as np

from sumlab.core.compiling import helper, inlined_helper, kernel
from sumlab.core.documents import Array

COEFFICIENTS = ("pearson", "spearman", "kendall")
# Two values are tied if they differ by at most this share of their size. The mean of three times
# 0.1 is not quite 0.1, and a rank would take that for a real difference.
ROUNDING = 1e-12


def coefficients(x: Array, y: Array, weights: Array, sizes: Array) -> Array:
    """The coefficients within each set of points, as (resamples, sets, coefficients).

    The sets lie one after another in `x` and `y`, and `sizes` has the number of points in each.
    `weights` is (resamples, points). Where either side is constant, the result is NaN.
    """
    weights = np.ascontiguousarray(weights, np.float32)
    return _of_all(x, y, weights, np.concatenate([[0], np.cumsum(sizes)]))


def is_constant(values: Array) -> bool:
    return bool(np.ptp(values) <= ROUNDING * np.abs(values).max())


@kernel
def _of_all(x: Array, y: Array, weights: Array, starts: Array) -> Array:
    found = np.full((len(weights), len(starts) - 1, len(COEFFICIENTS)), np.nan)
    for number in range(len(starts) - 1):
        start, end = starts[number], starts[number + 1]
        if end - start > 1:
            _of_one_set(x[start:end], y[start:end], weights[:, start:end], found[:, number])
    return found


@helper
def _of_one_set(x: Array, y: Array, weights: Array, found: Array) -> None:
    tied_x, order, _ = _with_ties(x)
    tied_y, _, ranks = _with_ties(y)
    own, scratch = np.empty((3, len(x))), np.empty((3, len(x) + 1))
    own_ranks = np.empty(len(x), np.int64)
    for resample in range(len(weights)):
        count = 0
        for point in order:
            weight = weights[resample, point]
            if weight > 0:
                own[0, count], own[1, count] = tied_x[point], tied_y[point]
                own[2, count], own_ranks[count] = weight, ranks[point]
                count += 1
        if count < 2:
            continue
        drawn_x, drawn_y, copies = own[0, :count], own[1, :count], own[2, :count]
        rho, tau = _by_ranks(drawn_x, own_ranks, copies, scratch)
        if not np.isnan(tau):
            found[resample, 0] = _pearson(drawn_x, drawn_y, copies)
            found[resample, 1], found[resample, 2] = rho, tau


@helper
def _with_ties(values: Array) -> tuple[Array, Array, Array]:
    """The values with each tie made exact, their ascending order, and their ranks.

    Tied values all get the lowest of them, and its rank.
    """
    order = np.argsort(values, kind="mergesort")
    exact, ranks = np.empty(len(values)), np.empty(len(values), np.int64)
    lowest, rank = values[order[0]], 0
    for place, point in enumerate(order):
        if values[point] - lowest > ROUNDING * abs(lowest):
            lowest, rank = values[point], place
        exact[point], ranks[point] = lowest, rank
    return exact, order, ranks


@helper
def _pearson(x: Array, y: Array, weights: Array) -> float:
    total = x_sum = y_sum = xy = xx = yy = 0.0
    for k in range(len(x)):
        total, x_sum, y_sum = (
            total + weights[k],
            x_sum + weights[k] * x[k],
            y_sum + weights[k] * y[k],
        )
    for k in range(len(x)):
        dx, dy = x[k] - x_sum / total, y[k] - y_sum / total
        xy, xx, yy = xy + weights[k] * dx * dy, xx + weights[k] * dx**2, yy + weights[k] * dy**2
    return min(max(xy / np.sqrt(xx * yy), -1.0), 1.0) if xx * yy > 0 else np.nan


@helper
def _by_ranks(x: Array, ranks: Array, weights: Array, scratch: Array) -> tuple[float, float]:
    """`x` ascends, and `ranks` are those of y. A Fenwick tree sums the weights of the points with a
    smaller x, by their y."""
    scratch[:] = 0
    at_rank, centred, tree = scratch[0], scratch[1], scratch[2]
    for k in range(len(x)):
        at_rank[ranks[k]] += weights[k]
    total, below, yy, y_pairs = weights.sum(), 0.0, 0.0, 0.0
    for rank in range(len(at_rank)):
        centred[rank] = below + (at_rank[rank] - total) / 2
        yy, y_pairs = yy + at_rank[rank] * centred[rank] ** 2, y_pairs + at_rank[rank] * below
        below += at_rank[rank]
    start, before, xy, xx, x_pairs, concordance = 0, 0.0, 0.0, 0.0, 0.0, 0.0
    at_rank[:] = 0
    while start < len(x):
        end, tied, y_sum = start, 0.0, 0.0
        while end < len(x) and x[end] == x[start]:
            lower = _sum_below(tree, ranks[end])
            concordance += weights[end] * (2 * lower + at_rank[ranks[end]] - before)
            tied, y_sum = tied + weights[end], y_sum + weights[end] * centred[ranks[end]]
            end += 1
        for k in range(start, end):
            at_rank[ranks[k]] += weights[k]
            _add(tree, ranks[k], weights[k])
        own = before + (tied - total) / 2
        xy, xx, x_pairs = xy + own * y_sum, xx + tied * own**2, x_pairs + tied * before
        start, before = end, before + tied
    if x_pairs == 0 or y_pairs == 0:
        return np.nan, np.nan
    return xy / np.sqrt(xx * yy), concordance / np.sqrt(x_pairs * y_pairs)


@inlined_helper
def _sum_below(tree: Array, rank: int) -> float:
    total = 0.0
    while rank > 0:
        total += tree[rank]
        rank &= rank - 1
    return total


@inlined_helper
def _add(tree: Array, rank: int, weight: float) -> None:
    node = rank + 1
    while node < len(tree):
        tree[node] += weight
        node += node & -node
