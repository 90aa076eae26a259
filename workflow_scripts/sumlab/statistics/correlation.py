"""How well a metric agrees with people, with the intervals and the test of Deutsch et al. (2021).

Scores and ratings are arrays with a number for each rated summary, and NaN for what is missing.
So the work grows with the summaries, and not with the documents times the systems.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from sumlab.core.counts import Row
from sumlab.core.documents import Array
from sumlab.statistics import resampling
from sumlab.statistics.coefficients import COEFFICIENTS, coefficients, is_constant

LEVELS = ("summary", "system", "global")
FEWEST_SYSTEMS = {"summary": 2, "system": 3, "global": 1}
_WEIGHTS_AT_ONCE = 2**20


class Layout(NamedTuple):
    """For each summary, the number of its document, of its system and of its document's group.

    The summaries are in the order of their documents.
    """

    documents: Array
    systems: Array
    groups: Array

    def take(self, which: Array) -> "Layout":
        return Layout(*(numbers[which] for numbers in self))


def correlation_rows(
    metrics: Mapping[str, Array], criteria: Mapping[str, Array], layout: Layout, resamples: int
) -> Iterator[Row]:
    """A row for each metric, criterion, level and coefficient. p is against the first metric."""
    first = next(iter(metrics))
    for name, scores in metrics.items():
        rival = None if name == first else metrics[first]
        for criterion, ratings in criteria.items():
            for row in _rows(scores, rival, ratings, layout, resamples):
                yield {"metric": name, "criterion": criterion} | row


def _rows(
    scores: Array, rival: "Array | None", ratings: Array, layout: Layout, resamples: int
) -> Iterator[Row]:
    values = at_each_level(scores, ratings, layout)
    lows, highs = intervals(scores, ratings, layout, resamples)
    p = np.full(values.shape, np.nan)
    if rival is not None:
        p = p_values(scores, rival, ratings, layout, resamples)
    columns = {"value": values, "ci_low": lows, "ci_high": highs, "p": p}
    for number, (level, size) in enumerate(
        zip(LEVELS, sizes(scores, ratings, layout), strict=True)
    ):
        for place, coefficient in enumerate(COEFFICIENTS):
            figures = {key: float(column[number, place]) for key, column in columns.items()}
            row: Row = {"level": level, "coefficient": coefficient}
            row |= {key: None if np.isnan(figure) else figure for key, figure in figures.items()}
            if row["value"] is None:
                row |= dict.fromkeys(columns)
                row["reason"] = _why_undefined(level, scores, ratings, layout)
            elif row["ci_low"] is None:
                row["reason"] = why_no_interval(size)
            yield row | size._asdict()


class SampleSize(NamedTuple):
    """What a correlation is over. A document that is in no group counts as one."""

    summaries: int
    documents: int
    systems: int
    groups: int


def sizes(scores: Array, ratings: Array, layout: Layout) -> list[SampleSize]:
    """For each level. The summary level leaves out a document in which either side is constant."""
    points = _Points.of(scores, ratings, layout)
    is_defined = ~np.isnan(points.within_documents(np.ones((1, len(points.scores))))[0, :, 0])
    used = points.layout.take(np.repeat(is_defined, points.by_document)), points.layout
    within, overall = (
        SampleSize(len(each.documents), *(len(set(n)) for n in each)) for each in used
    )
    return [within, overall, overall]


def at_each_level(scores: Array, ratings: Array, layout: Layout) -> Array:
    """The correlations of scores with ratings, as a (levels, coefficients) array."""
    points = _Points.of(scores, ratings, layout)
    once = np.ones((1, len(points.scores)))
    found = points.weighted(once, once)[0]
    # A resample may have fewer. To drop those would leave three systems never resampled.
    if len(set(points.layout.systems)) < FEWEST_SYSTEMS["system"]:
        found[LEVELS.index("system")] = np.nan
    return found


def intervals(scores: Array, ratings: Array, layout: Layout, resamples: int) -> Array:
    """(2, levels, coefficients), from a bootstrap over both systems and groups of documents."""
    points = _Points.of(scores, ratings, layout)
    ends = np.full((2, len(LEVELS), len(COEFFICIENTS)), np.nan)
    by_group = resampling.draws(layout.groups.max() + 1, resamples)
    by_system = resampling.draws(layout.systems.max() + 1, resamples, resampling.SEED + 1)

    def block(rows: slice) -> Array:
        own = points.layout
        return points.weighted(by_system[rows, own.systems], by_group[rows, own.groups])

    found = in_blocks(block, resamples, len(scores))
    for level, size in enumerate(sizes(scores, ratings, layout)):
        percentiles = resampling.percentiles(size.groups, size.documents)
        for coefficient, column in enumerate(found[:, level].T):
            if size.groups >= resampling.FEWEST_UNITS and not np.isnan(column).all():
                ends[:, level, coefficient] = np.nanpercentile(column, percentiles)
    return ends


def p_values(scores: Array, others: Array, ratings: Array, layout: Layout, resamples: int) -> Array:
    """Two-sided, on the summaries that both metrics scored. Their standardized scores are swapped
    for random systems, and then for random groups of documents."""
    ratings = np.where(np.isnan(scores + others), np.nan, ratings)
    ours, theirs = (at_each_level(each, ratings, layout) for each in (scores, others))
    observed = np.abs(ours - theirs)
    observed[[s.groups < resampling.FEWEST_UNITS for s in sizes(scores, ratings, layout)]] = np.nan
    if np.isnan(observed).all():
        return observed
    known = np.flatnonzero(~np.isnan(ratings))
    both = np.column_stack([_standardized(each[known]) for each in (scores, others)])
    # Each summary is there twice, once for each metric, and a resample weighs one of the two.
    twice = known.repeat(2)
    points = _Points.of(both.ravel(), ratings[twice], layout.take(twice))
    is_second = np.tile([False, True], len(known))
    rng = np.random.default_rng(resampling.SEED)
    by_group = rng.integers(2, size=(resamples, layout.groups.max() + 1), dtype=bool)
    by_system = rng.integers(2, size=(resamples, layout.systems.max() + 1), dtype=bool)

    def block(rows: slice) -> Array:
        swapped = by_group[rows, points.layout.groups] ^ by_system[rows, points.layout.systems]
        picked, once = swapped == is_second, np.ones(swapped.shape, bool)
        return np.abs(points.weighted(picked, once) - points.weighted(~picked, once))

    gaps = in_blocks(block, resamples, len(twice))
    p = ((gaps >= observed - 1e-9).sum(axis=0) + 1) / ((~np.isnan(gaps)).sum(axis=0) + 1)
    return np.where(np.isnan(observed), np.nan, p)


def _standardized(values: Array) -> Array:
    return (values - values.mean()) / values.std()


def in_blocks(block: Callable[[slice], Array], resamples: int, points: int) -> Array:
    size = max(_WEIGHTS_AT_ONCE // points, 1)
    return np.vstack([block(slice(start, start + size)) for start in range(0, resamples, size)])


class _Points(NamedTuple):
    """The summaries that have both a score and a rating."""

    scores: Array
    ratings: Array
    layout: Layout
    by_document: Array  # how many of them each document has

    @classmethod
    def of(cls, scores: Array, ratings: Array, layout: Layout) -> "_Points":
        is_known = ~np.isnan(scores + ratings)
        layout = layout.take(is_known)
        by_document = np.unique(layout.documents, return_counts=True)[1]
        return cls(_rescaled(scores[is_known]), _rescaled(ratings[is_known]), layout, by_document)

    def weighted(self, of_system: Array, of_document: Array) -> Array:
        """(resamples, levels, coefficients). The arguments are (resamples, points): how often each
        point's system was drawn, and how often its document."""
        weights = of_system * of_document.astype(np.float32)
        within = self.within_documents(of_system * (of_document > 0))
        firsts = np.cumsum(self.by_document) - self.by_document
        counted = of_document[:, firsts, None] * ~np.isnan(within)
        with np.errstate(invalid="ignore"):
            by_summary = np.nansum(within * counted, axis=1) / counted.sum(axis=1)
        overall = coefficients(self.scores, self.ratings, weights, np.array([len(self.scores)]))
        return np.stack([by_summary, self._among_systems(weights, of_system), overall[:, 0]], 1)

    def within_documents(self, weights: Array) -> Array:
        return coefficients(self.scores, self.ratings, weights, self.by_document)

    def _among_systems(self, weights: Array, of_system: Array) -> Array:
        """Each resample is a set of points: the means of the systems that it has summaries of."""
        count = self.layout.systems.max(initial=0) + 1
        resample, point = np.nonzero(weights)
        cells, drawn = resample * count + self.layout.systems[point], weights[resample, point]
        totals = np.bincount(cells, drawn)
        present = np.flatnonzero(totals)
        scores, ratings = (
            np.bincount(cells, drawn * values[point])[present] / totals[present]
            for values in (self.scores, self.ratings)
        )
        copies = np.zeros(len(totals))
        copies[cells] = of_system[resample, point]
        by_resample = np.bincount(present // count, minlength=len(weights))
        return coefficients(scores, ratings, copies[None, present], by_resample)[0]


def _rescaled(values: Array) -> Array:
    """With the same correlations, but near 1 in size, and all of one sign.

    Where signs differ, a mean can cancel to almost nothing, and its rounding is then large beside
    it. It would no longer be seen to tie with an equal mean.
    """
    _, exponent = np.frexp(np.abs(values).max(initial=0))
    values = np.ldexp(values, -exponent)  # a power of two, so this is exact
    return values + 2 if values.min(initial=0) < 0 < values.max(initial=0) else values


def _why_undefined(level: str, scores: Array, ratings: Array, layout: Layout) -> str:
    points = _Points.of(scores, ratings, layout)
    if not len(points.scores):
        return "no summary has both a score and a rating"
    if (count := len(set(points.layout.systems))) < FEWEST_SYSTEMS[level]:
        return f"there are too few systems: it needs {FEWEST_SYSTEMS[level]}, and has {count}"
    for what, values in (("score", points.scores), ("rating", points.ratings)):
        if is_constant(values):
            return f"the {what} is constant"
    if level == "summary" and points.by_document.max() == 1:
        return "no document has two summaries"
    where = "within each document" if level == "summary" else "across the systems' means"
    return f"the score or the rating is constant {where}"


def why_no_interval(size: SampleSize) -> str:
    if size.groups >= resampling.FEWEST_UNITS:
        return "no resample has a correlation"
    unit = "groups" if size.groups < size.documents else "documents"
    return f"a 95% interval needs at least {resampling.FEWEST_UNITS} {unit}, and has {size.groups}"
