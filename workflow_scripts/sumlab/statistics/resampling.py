"""Seeded bootstrap intervals and paired tests, with the document, or its group, as the unit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.statistics.formulas import Statistic

# A system is one statistic a seed, over the same documents; its figure is their mean.
Runs = Sequence[Statistic]
SEED = 1
ALPHA = 0.05
POWER = 0.8
# No percentile interval is wider than the range of its units, and the range of k units holds their
# true median with the chance 1 - 2 ** (1 - k). That is under 95% for fewer than these.
FEWEST_UNITS = 6
# Weights are turned into floats in blocks of about this many, which fit a processor's cache.
_WEIGHTS_AT_ONCE = 2**17
_FEWEST_ROWS_AT_ONCE = 8


class PairedTest(NamedTuple):
    """How two systems differ in one metric on the same documents."""

    difference: float
    ci_low: float
    ci_high: float
    p: float
    wins: int
    ties: int
    losses: int
    standard_error: float
    units: int


def value(runs: Runs) -> Array:
    return np.mean([run.figures(run.sums.sum(axis=0)) for run in runs], axis=0)


def interval(runs: Runs, resamples: int) -> Array:
    """The 95% percentile interval, as (2, metrics)."""
    return np.percentile(_resampled(runs, resamples), _percentiles(runs[0]), axis=0)


def compare(runs: Runs, baseline: Runs, resamples: int) -> list[PairedTest]:
    """For each metric, a two-sided randomization test that swaps the systems' documents."""
    # Repeating the shorter list of seeds pairs every run, and leaves both means as they are.
    pairs = [
        (runs[k % len(runs)], baseline[k % len(baseline)])
        for k in range(np.lcm(len(runs), len(baseline)))
    ]
    gaps = np.hstack([theirs.by_group() - ours.by_group() for ours, theirs in pairs])
    swaps, units = _swaps(len(gaps), 10 * resamples), len(gaps)
    all_moved = _swapped_sums(swaps, gaps)
    shuffled = []
    for (ours, theirs), moved in zip(pairs, np.hsplit(all_moved, len(pairs)), strict=True):
        shuffled.append(
            ours.figures(ours.sums.sum(axis=0) + moved)
            - ours.figures(theirs.sums.sum(axis=0) - moved)
        )
    difference = value(runs) - value(baseline)
    extreme = (np.abs(np.mean(shuffled, axis=0)) >= np.abs(difference) - 1e-12).sum(axis=0)
    differences = _resampled(runs, resamples) - _resampled(baseline, resamples)
    low, high = np.percentile(differences, _percentiles(runs[0]), axis=0)
    leads = np.mean([a.figures(a.sums) - a.figures(b.sums) for a, b in pairs], axis=0)
    wins, losses = (leads > 1e-12).sum(axis=0), (leads < -1e-12).sum(axis=0)
    columns = [difference, low, high, (extreme + 1) / (len(swaps) + 1)]
    columns += [wins, len(leads) - wins - losses, losses]
    # The bootstrap's variance is too small by one unit's share.
    columns.append(differences.std(axis=0) * np.sqrt(units / max(units - 1, 1)))
    columns.append(np.full(len(difference), units))
    return [PairedTest(*row) for row in zip(*(c.tolist() for c in columns), strict=True)]


def detectable(standard_error: float, documents: int, level: float, resamples: int) -> float | None:
    """The true difference that a test at this level finds with the chance `POWER`.

    None where the test can reach no such level, or where the systems do not differ at all.
    """
    from scipy.special import stdtrit

    smallest_p = max(2.0 ** (1 - documents), 1 / (10 * resamples + 1))
    if smallest_p >= level or standard_error < 1e-12:
        return None
    return float(standard_error * stdtrit(documents - 1, [1 - level / 2, POWER]).sum())


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    scaled = np.array(p_values)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist()


def percentiles(groups: int, documents: int, is_small: bool = False) -> list[float]:
    """The ends of a 95% interval. Groups are often few, and the plain interval is then too narrow.
    So it is widened as a t interval is: the expanded percentile interval."""
    if groups < 2 or not (is_small or groups < documents):
        return [2.5, 97.5]
    from scipy.special import ndtr, stdtrit

    tail = 100 * ndtr(np.sqrt(groups / (groups - 1)) * stdtrit(groups - 1, ALPHA / 2))
    return [tail, 100 - tail]


def _percentiles(run: Statistic) -> list[float]:
    return percentiles(len(run.by_group()), len(run.documents), run.is_small)


def _resampled(runs: Runs, resamples: int) -> Array:
    sums = [run.by_group() for run in runs]
    weights = draws(len(sums[0]), resamples)
    return np.mean([runs[0].figures(_weighted_sums(weights, each)) for each in sums], axis=0)


def _weighted_sums(weights: Array, sums: Array) -> Array:
    return np.vstack([block.astype(float) @ sums for block in _blocks(weights, len(sums))])


def _swapped_sums(swaps: Array, sums: Array) -> Array:
    blocks = (np.unpackbits(rows, axis=1, count=len(sums)) for rows in _blocks(swaps, len(sums)))
    return np.vstack([block.astype(float) @ sums for block in blocks])


def _blocks(rows: Array, documents: int) -> Iterator[Array]:
    size = max(_WEIGHTS_AT_ONCE // documents, _FEWEST_ROWS_AT_ONCE)
    return (rows[start : start + size] for start in range(0, len(rows), size))


@lru_cache(4)
def draws(units: int, resamples: int, seed: int = SEED) -> Array:
    """How often each unit is in each resample. Every system gets the same draws."""
    rng, counts = np.random.default_rng(seed), np.empty((resamples, units), np.uint8)
    for row in counts:
        row[:] = np.bincount(rng.integers(units, size=units), minlength=units)
    return counts


@lru_cache(2)
def _swaps(documents: int, count: int) -> Array:
    """A bit for each document in each test: as bytes, 300,000 documents would take 3 GB."""
    rng, swaps = np.random.default_rng(SEED), np.empty((count, (documents + 7) // 8), np.uint8)
    # The generator gives four bytes at a time, so blocks of 16 rows equal one large draw.
    for block in np.split(swaps, range(16, count, 16)):
        block[:] = np.packbits(rng.integers(2, size=(len(block), documents), dtype=np.uint8), 1)
    return swaps
