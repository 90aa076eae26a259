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
    scale: int = 1  # for people; CSV has the value itself

    @property
    def text(self) -> str:
        return f"{self.scale * self.value:z.{self.digits}f}"

    def values(self) -> dict[str, Any]:
        return {"": self.value} | ({} if self.mark is None else {"mark": self.mark})


class Interval(NamedTuple):
    low: float | None  # None where there are too few documents or groups
    high: float | None
    digits: int
    scale: int = 1

    @property
    def text(self) -> str:
        if self.low is None or self.high is None:
            return "undefined"
        low, high = self.scale * self.low, self.scale * self.high
        return f"[{low:z.{self.digits}f}, {high:z.{self.digits}f}]"

    def values(self) -> dict[str, Any]:
        return {"low": self.low, "high": self.high}


class Paired(NamedTuple):
    test: Row
    measure: Measure

    @property
    def difference(self) -> str:
        return self.measure.shown(self.test["difference"], "+") + mark(self.test)

    @property
    def certainty(self) -> str:
        if self.test.get("detectable") and not mark(self.test):
            detectable = self.measure.shown(self.test["detectable"])
            return f"{p_value(self.test['p_holm'])}, d = {detectable}"
        return p_value(self.test["p_holm"])

    @property
    def text(self) -> str:
        return f"{self.difference} {self.certainty}"

    def values(self) -> dict[str, Any]:
        keys = ("difference", "p_holm", "wins", "ties", "losses", "detectable")
        return {key: self.test[key] for key in keys if key in self.test}


Cell = str | int | float | Math | Number | Interval | Paired | None


def figure(value: float | None, measure: Measure, mark: str | None = None) -> Number | None:
    return None if value is None else Number(value, _digits(measure), mark, scale=measure.scale)


def interval(row: Row, digits: int = 3) -> Interval:
    return Interval(row["ci_low"], row["ci_high"], digits)


def interval_of(row: Row, measure: Measure) -> Interval:
    return interval(row, _digits(measure))._replace(scale=measure.scale)


def _digits(measure: Measure) -> int:
    return 1 if measure.scale > 1 else measure.digits


def mark(test: Row | None) -> str:
    if test is None or test["p_holm"] >= ALPHA:
        return ""
    return ABOVE if test["difference"] > 0 else BELOW


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def what_it_can_tell(test: Row, measure: Measure) -> str:
    """To go with a difference that is not significant."""
    if test["detectable"] is not None:
        smallest = measure.shown(test["detectable"])
        return f"These documents would detect a difference of {smallest} four times in five."
    if test["wins"] or test["losses"]:
        return "There are too few independent documents to detect any difference."
    return "The two score alike on every document."
