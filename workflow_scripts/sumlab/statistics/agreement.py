"""How well raters agree with each other."""

from collections.abc import Iterable, Sequence
from statistics import fmean, variance


def krippendorff_alpha(items: Iterable[Sequence[float]]) -> float | None:
    """For ratings on an interval scale. None where no item has two, or where all are equal."""
    paired = [ratings for ratings in items if len(ratings) > 1]
    everything = [rating for ratings in paired for rating in ratings]
    if len(set(everything)) < 2:
        return None
    within = fmean([variance(ratings) for ratings in paired], [len(ratings) for ratings in paired])
    return 1 - within / variance(everything)
