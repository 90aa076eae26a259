"""How well a metric tells two classes of summaries apart: AUC and balanced accuracy.

The arrays have a number for each summary, and NaN for what is missing. The higher of the two
ratings is the positive class. Groups of documents are the units of intervals and tests.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from sumlab.core.counts import Row
from sumlab.core.documents import Array
from sumlab.statistics import resampling
from sumlab.statistics.correlation import Layout, in_blocks, sizes, why_no_interval

MEASURES = ("auc", "balanced-accuracy")
FOLDS = 5
DEV_SPLIT, OTHER_FOLDS = "the dev split", "the other folds"


class Threshold(NamedTuple):
    value: float
    sign: int  # -1 where the positive class has the lower scores, as under a column of errors

    def answers(self, scores: Array) -> Array:
        return np.where(np.isnan(scores), np.nan, self.sign * scores > self.sign * self.value)


def has_two_classes(ratings: Array) -> bool:
    """Zeros alone, or ones alone, count too, so that a table can say what is wrong."""
    values = set(ratings[~np.isnan(ratings)].tolist())
    return len(values) == 2 or (len(values) == 1 and values <= {0, 1})


def auc(scores: Array, is_positive: Array, weights: Array) -> Array:
    """For each row of weights: the chance that a positive outscores a negative, a tie as half.

    Of answers that are 0 or 1, this is their balanced accuracy.
    """
    order = np.argsort(scores, kind="stable")
    starts = np.flatnonzero(np.diff(scores[order], prepend=-np.inf))
    positives, negatives = (
        np.add.reduceat(weights[:, order] * members[order].astype(float), starts, axis=1)
        for members in (is_positive, ~is_positive)
    )
    below = np.cumsum(negatives, axis=1) - negatives / 2
    with np.errstate(invalid="ignore"):
        return (positives * below).sum(axis=1) / (positives.sum(axis=1) * negatives.sum(axis=1))


def best_threshold(scores: Array, is_positive: Array) -> Threshold | None:
    """The one with the best balanced accuracy, halfway between two scores. Of equally good ones, it
    is the middle one. It needs both classes."""
    if is_positive.all() or not is_positive.any():
        return None
    sign = 1 if auc(scores, is_positive, np.ones((1, len(scores))))[0] >= 0.5 else -1
    values, places = np.unique(sign * scores, return_inverse=True)
    positives, negatives = (
        np.cumsum(np.bincount(places[members], minlength=len(values)))
        for members in (is_positive, ~is_positive)
    )
    gains = (
        negatives * positives[-1] - positives * negatives[-1]
    )  # whole numbers, so ties are exact
    best = np.flatnonzero(gains == gains.max())
    place = best[(len(best) - 1) // 2]
    return Threshold(sign * float(values[place : place + 2].mean()), sign)


def held_out_answers(
    scores: Array, ratings: Array, groups: Array, is_dev: Array
) -> tuple[Array | None, list[Threshold]]:
    """Each summary's predicted class, by a threshold that was chosen without its group, and those
    thresholds. There are no answers where some threshold cannot be chosen."""
    is_known, is_positive = ~np.isnan(scores + ratings), ratings == np.nanmax(ratings)

    def chosen_on(rows: Array) -> Threshold | None:
        return best_threshold(scores[rows & is_known], is_positive[rows & is_known])

    if is_dev.any():
        threshold = chosen_on(is_dev)
        return (threshold.answers(scores), [threshold]) if threshold else (None, [])
    folds = np.random.default_rng(resampling.SEED).permutation(groups.max() + 1)[groups] % FOLDS
    answers, thresholds = np.full(len(scores), np.nan), []
    for fold in np.unique(folds):
        if not (threshold := chosen_on(folds != fold)):
            return None, []
        thresholds.append(threshold)
        answers[folds == fold] = threshold.answers(scores[folds == fold])
    return answers, thresholds


def detection_rows(
    metrics: Mapping[str, Array], ratings: Array, layout: Layout, is_dev: Array, resamples: int
) -> Iterator[Row]:
    """Two rows for each metric, over the summaries that are not dev. p is against the first."""
    classes = np.where(is_dev | np.isnan(ratings), np.nan, ratings == np.nanmax(ratings))
    of_the_first: dict[str, Array | None] = {}
    for name, scores in metrics.items():
        answers, thresholds = held_out_answers(scores, ratings, layout.groups, is_dev)
        source = DEV_SPLIT if is_dev.any() else OTHER_FOLDS
        size = sizes(scores, classes, layout)[-1]
        for measure, values in zip(MEASURES, (scores, answers), strict=True):
            row: Row = {"metric": name, "level": "global", "coefficient": measure}
            row |= dict.fromkeys(["value", "ci_low", "ci_high", "p"]) | size._asdict()
            if measure != "auc":
                row["threshold"] = thresholds[0].value if len(thresholds) == 1 else None
                row["threshold_from"] = source
                row["reversed"] = any(each.sign < 0 for each in thresholds)
            if len(set(classes[~np.isnan(scores + classes)])) < 2:
                row["reason"] = "the summaries that are scored all have one rating"
            elif values is None:
                row["reason"] = f"a threshold needs both ratings in {source}"
            else:
                row |= _estimate(values, classes, layout, resamples)
                if row["ci_low"] is None:
                    row["reason"] = why_no_interval(size)
                elif (rival := of_the_first.get(measure)) is not None:
                    scale = _ranks if measure == "auc" else np.asarray
                    row["p"] = _p_value(values, rival, classes, layout.groups, resamples, scale)
            of_the_first.setdefault(measure, values)
            yield row


def _estimate(values: Array, classes: Array, layout: Layout, resamples: int) -> Row:
    known = ~np.isnan(values + classes)
    values, is_positive = values[known], classes[known] == 1
    groups = np.unique(layout.groups[known], return_inverse=True)[1]
    count, found = groups.max() + 1, {"value": _auc_of_all(values, is_positive)}
    if count < resampling.FEWEST_UNITS:
        return found
    draws = resampling.draws(count, resamples)
    drawn = in_blocks(
        lambda rows: auc(values, is_positive, draws[rows][:, groups])[:, None],
        resamples,
        len(values),
    )
    if np.isnan(drawn).all():
        return found
    low, high = np.nanpercentile(drawn, resampling.percentiles(count, len(values), is_small=True))
    return found | {"ci_low": float(low), "ci_high": float(high)}


def _p_value(
    ours: Array,
    theirs: Array,
    classes: Array,
    groups: Array,
    resamples: int,
    scale: Callable[[Array], Array],
) -> float | None:
    """Two-sided. The two metrics' values, on one `scale`, are swapped for random groups."""
    known = ~np.isnan(ours + theirs + classes)
    if len(set(classes[known])) < 2:
        return None
    # Each summary is there twice, once for each metric, and a resample weighs one of the two.
    both = np.concatenate([scale(ours[known]), scale(theirs[known])])
    is_positive, own_groups = np.tile(classes[known] == 1, 2), groups[known]
    swaps = np.random.default_rng(resampling.SEED).integers(
        2, size=(resamples + 1, groups.max() + 1), dtype=bool
    )
    swaps[0] = False  # what was observed

    def gaps(rows: slice) -> Array:
        swapped = swaps[rows][:, own_groups]
        picked = np.hstack([~swapped, swapped])
        return np.abs(auc(both, is_positive, picked) - auc(both, is_positive, ~picked))[:, None]

    found = in_blocks(gaps, resamples + 1, len(both))
    return float((found >= found[0] - 1e-9).mean())


def _auc_of_all(values: Array, is_positive: Array) -> float:
    return float(auc(values, is_positive, np.ones((1, len(values))))[0])


def _ranks(values: Array) -> Array:
    """Tied values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - counts / 2)[places]
