"""Whether a number in a source bears out a number in a summary."""

from collections.abc import Collection
from fractions import Fraction

from sumlab.metrics.faithfulness.quantities import Quantity, Reading
from sumlab.metrics.faithfulness.units import PERIODS

# For each comparison in a summary, those in a source that say as much of the same number.
_SAY_AS_MUCH = {
    "=": ("=", "≈", "over", "under", "up to"),
    "≈": ("=", "≈", "<", ">", "≤", "≥", "over", "under", "up to"),
    "<": ("<", "under"),
    ">": (">", "over"),
    "≤": ("≤", "up to"),
    "≥": ("≥",),
    "≠": ("≠",),
    "over": ("over", ">", "≥", "="),
    "under": ("under", "<", "≤", "="),
    "up to": ("up to", "≤", "="),
}
# A rounded number is off by no more than this share.
_MOST_ROUNDING = Fraction(1, 10)


def bears_out(
    stated: Quantity, claimed: Quantity, implied_units: Collection[str], knows_words: bool
) -> bool:
    """`implied_units` are those that a bare `stated` may have, as a table's cell has its column's.
    `knows_words` says that a unit which is spelt out would have been recognised."""
    return stated.operator == claimed.operator and any(
        _is_as_large(stated, given.value, claimed, wanted.value)
        and (
            _has_the_unit(stated, given, claimed, wanted, knows_words)
            or (not given.unit and wanted.unit in implied_units)
        )
        for given in stated.readings
        for wanted in claimed.readings
    )


def is_rounded(claimed: Quantity) -> bool:
    """Whether another value than its own can bear it out, as 1,024 does `more than 1,000`."""
    return claimed.comparison not in ("=", "≠")


def _is_as_large(stated: Quantity, given: Fraction, claimed: Quantity, wanted: Fraction) -> bool:
    if given == wanted:
        return stated.comparison in _SAY_AS_MUCH[claimed.comparison]
    error = given - wanted
    if not is_rounded(claimed) or stated.comparison not in ("=", "≈"):
        return False
    if abs(error) > _MOST_ROUNDING * abs(wanted):
        return False
    if claimed.comparison == "≈":
        return abs(error) <= claimed.step / 2
    is_a_floor = claimed.comparison in (">", "≥", "over")
    return 0 < (error if is_a_floor else -error) < claimed.step


def _has_the_unit(
    stated: Quantity, given: Reading, claimed: Quantity, wanted: Reading, knows_words: bool
) -> bool:
    if given.unit and wanted.unit:
        # A summary may leave out the `a day` of `5 mg a day`, or take it from `daily`.
        shorter, longer = sorted([given.unit, wanted.unit], key=len)
        return longer in (shorter, *(f"{shorter}/{period}" for period in PERIODS))
    if wanted.unit:
        # A text in lower case has lost the case of its symbols.
        is_lower_case = stated.noun and stated.noun in claimed.written.casefold()
        return bool(is_lower_case or (stated.noun and not knows_words))
    counts_another_thing = (
        given.unit and claimed.noun not in f"{stated.written} {stated.noun}".casefold()
    )
    return not (counts_another_thing and knows_words)
