"""What a table's cell may hold. Each kind has one text for people, and plain values for CSV."""

from typing import Any, NamedTuple

from sumlab.core.counts import Measure, Row
from sumlab.statistics.resampling import ALPHA

ABOVE, BELOW = "↑", "↓"


class Math(NamedTuple):
    latex: str
    text: str

    def values(self) -> dict[str, Any]:
        return {"": self.text}


class Number(NamedTuple):
    value: float
    digits: int
    mark: str | None = None  # None in a column that has no tests
    is_best: bool = False

    @property
    def text(self) -> str:
        return f"{self.value:.{self.digits}f}"

    def values(self) -> dict[str, Any]:
        return {"": self.value} | ({} if self.mark is None else {"mark": self.mark})


class Interval(NamedTuple):
    low: float
    high: float
    digits: int

    @property
    def text(self) -> str:
        return f"[{self.low:.{self.digits}f}, {self.high:.{self.digits}f}]"

    def values(self) -> dict[str, Any]:
        return {"low": self.low, "high": self.high}


class Paired(NamedTuple):
    test: Row
    digits: int

    @property
    def text(self) -> str:
        difference = f"{self.test['difference']:+.{self.digits}f}{mark(self.test)}"
        text = f"{difference} {p_value(self.test)}"
        if self.test.get("detectable") and not mark(self.test):
            text += f", d = {self.test['detectable']:.{self.digits}f}"
        return text

    def values(self) -> dict[str, Any]:
        keys = ("difference", "p_holm", "wins", "ties", "losses", "detectable")
        return {key: self.test[key] for key in keys if key in self.test}


Cell = str | int | float | Math | Number | Interval | Paired | None


def figure(value: float | None, measure: Measure) -> Number | None:
    return None if value is None else Number(value, measure.digits)


def interval(row: Row, digits: int = 3) -> Interval:
    return Interval(row["ci_low"], row["ci_high"], digits)


def mark(test: Row | None) -> str:
    if test is None or test["p_holm"] >= ALPHA:
        return ""
    return ABOVE if test["difference"] > 0 else BELOW


def p_value(test: Row) -> str:
    return "p < 0.001" if test["p_holm"] < 0.001 else f"p = {test['p_holm']:.3f}"


def what_it_can_tell(test: Row, digits: int = 3) -> str:
    """To go with a difference that is not significant."""
    if test["detectable"] is not None:
        smallest = f"{test['detectable']:.{digits}f}"
        return f"These documents would detect a difference of {smallest} four times in five."
    if test["wins"] or test["losses"]:
        return "These documents are too few to detect any difference."
    return "The two score alike on every document."
