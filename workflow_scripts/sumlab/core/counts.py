"""What scorers count, and what the figures are called. `statistics` turns one into the other."""

from collections.abc import Iterable
from typing import Any, NamedTuple

Row = dict[str, Any]
PRF = ("precision", "recall", "f1")
# With several references: sum the counts; take each metric's best reference, by recall as the Perl
# script does or by F1; or take the one with the best ROUGE-1 F1 for all metrics.
COUNTING_RULES = ("average", "best", "best-f1", "best-rouge1")
# The aggregations that give a precision, a recall and an F1 for each document.
WITH_SIDES = ("mean", "pooled", "given")
# The name of a measure that people rated starts with this.
RATED = "rated_"
# A metric that reads only the start of a long text gives 1 or 0 under its own name with this end.
CUT = "_cut"


class Count(NamedTuple):
    """What one item of one document adds to one measure.

    The aggregation is one of:
    pooled    P, R and F1 of the summed counts
    mean      each item's P, R and F1, averaged
    given     the three numbers are P, R and F1 already, and are averaged
    harmonic  each item's P and R averaged, and their harmonic mean
    macro     the pooled F1 of each distinct item (a facet), averaged
    ratio     summed hits over summed gold
    sums      each distinct item's summed hits, put through the metric's own formula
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


class Measure(NamedTuple):
    """A figure that gets a column in tables. A `MetricDeclaration` lists a metric's measures.

    Parameters
    ----------
    name : str
        As in the `metric` column of the scores. One that ends in `_f1`, `_precision` or `_recall`
        is shown in points.
    label : str
        The column's heading.
    lower_is_better : bool
        Whether the system with the lowest figure ranks first.
    tested : bool
        Whether systems are tested against the baselines on it.
    digits : int
        The decimals that are shown, unless it is in points.

    Examples
    --------
    >>> import sumlab
    >>> sumlab.Measure("errors", "Errors", lower_is_better=True, digits=1).shown(2.04)
    '2.0'
    """

    name: str
    label: str
    lower_is_better: bool = False
    tested: bool = True
    digits: int = 3

    @property
    def scale(self) -> int:
        """A report gives precision, recall and F1 in points."""
        is_a_share = self.name.endswith(("_f1", "_precision", "_recall"))
        return 100 if is_a_share or self.name.startswith("recall_at_") else 1

    def shown(self, value: float, sign: str = "") -> str:
        return f"{self.scale * value:{sign}z.{1 if self.scale > 1 else self.digits}f}"


def measure_named(name: str, declared: Iterable[Measure]) -> Measure:
    """A figure without a column of its own is still tested if it is an F1, such as one facet's."""
    undeclared = Measure(name, name, tested=name.endswith("_f1"))
    return next((measure for measure in declared if measure.name == name), undeclared)
