"""What scorers count. `statistics` turns the counts into figures."""

from typing import NamedTuple


class Count(NamedTuple):
    """What one item of one document adds to one measure.

    The aggregation is one of:
    pooled    P, R and F1 of the summed counts
    mean      each item's P, R and F1, averaged
    harmonic  each item's P and R averaged, and their harmonic mean
    macro     the pooled F1 of each distinct item (a facet), averaged
    ratio     summed hits over summed gold
    """

    measure: str
    aggregation: str
    document_id: str
    item: str
    hits: float
    predicted: float
    gold: float
    reference: str = ""
    signature: str = ""
