"""Seeded bootstrap intervals and paired tests, with the document as the unit."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.statistics.measures import Statistic

# A system is one statistic a seed, over the same documents; its figure is their mean.
Runs = Sequence[Statistic]
SEED = 1
ALPHA = 0.05
_ROWS_AT_ONCE = 200


class Comparison(NamedTuple):
    difference: float
    ci_low: float
    ci_high: float
    p: float
    wins: int
    ties: int
    losses: int


def value(runs: Runs) -> Array:
    return np.mean([run.figures(run.sums.sum(axis=0)) for run in runs], axis=0)


def interval(runs: Runs, resamples: int) -> Array:
    """The 95% percentile interval, as (2, metrics)."""
    return np.percentile(_resampled(runs, resamples), [2.5, 97.5], axis=0)


def compare(runs: Runs, baseline: Runs, resamples: int) -> list[Comparison]:
    """For each metric, a two-sided randomization test that swaps the systems' documents."""
    # Repeating the shorter list of seeds pairs every run, and leaves both means as they are.
    pairs = [
        (runs[k % len(runs)], baseline[k % len(baseline)])
        for k in range(np.lcm(len(runs), len(baseline)))
    ]
    swaps = _swaps(len(runs[0].documents), 10 * resamples)
    shuffled = []
    for ours, theirs in pairs:
        moved = _weighted_sums(swaps, theirs.sums - ours.sums)
        shuffled.append(
            ours.figures(ours.sums.sum(axis=0) + moved)
            - ours.figures(theirs.sums.sum(axis=0) - moved)
        )
    difference = value(runs) - value(baseline)
    extreme = (np.abs(np.mean(shuffled, axis=0)) >= np.abs(difference) - 1e-12).sum(axis=0)
    low, high = np.percentile(
        _resampled(runs, resamples) - _resampled(baseline, resamples), [2.5, 97.5], axis=0
    )
    leads = np.mean([a.figures(a.sums) - a.figures(b.sums) for a, b in pairs], axis=0)
    wins, losses = (leads > 1e-12).sum(axis=0), (leads < -1e-12).sum(axis=0)
    columns = [difference, low, high, (extreme + 1) / (len(swaps) + 1)]
    columns += [wins, len(leads) - wins - losses, losses]
    return [Comparison(*row) for row in zip(*(c.tolist() for c in columns), strict=True)]


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()


def _resampled(runs: Runs, resamples: int) -> Array:
    draws = _draws(len(runs[0].documents), resamples)
    return np.mean([run.figures(_weighted_sums(draws, run.sums)) for run in runs], axis=0)


def _weighted_sums(weights: Array, sums: Array) -> Array:
    starts = range(0, len(weights), _ROWS_AT_ONCE)
    return np.vstack([weights[start : start + _ROWS_AT_ONCE] @ sums for start in starts])


@lru_cache(4)
def _draws(documents: int, resamples: int) -> Array:
    """How often each document is in each resample. Every system gets the same draws."""
    rng = np.random.default_rng(SEED)
    draws = (rng.integers(documents, size=documents) for _ in range(resamples))
    return np.stack([np.bincount(draw, minlength=documents).astype(np.uint8) for draw in draws])


@lru_cache(2)
def _swaps(documents: int, count: int) -> Array:
    return np.random.default_rng(SEED).integers(2, size=(count, documents), dtype=np.uint8)
