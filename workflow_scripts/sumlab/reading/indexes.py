"""What the index of a pandas series or data frame says about which rows belong together."""

from collections.abc import Mapping
from typing import Any

from sumlab.core.errors import InputError
from sumlab.reading.frames import is_frame


def is_series(value: object) -> bool:
    return hasattr(value, "iloc") and not is_frame(value)


def has_ids(table: Any) -> bool:
    """Whether its index holds ids. One of whole numbers that has no name only counts rows."""
    is_named = any(name is not None for name in table.index.names)
    return is_named or table.index.inferred_type not in ("integer", "empty")


def check_rows_are_aligned(several: Mapping[str, Any]) -> None:
    """Rows without ids are matched by position. That is wrong if one table was sorted or filtered
    and another was not, which their indexes then show. The keys are for the message."""
    labels = {what: found for what, given in several.items() if (found := _labels(given))}
    by_position = [what for what in labels if _is_by_position(several[what])]
    for what in by_position:
        for other, theirs in labels.items():
            is_comparable = other in by_position or set(labels[what]) == set(theirs)
            if is_comparable and len(labels[what]) != len(theirs):
                raise InputError(
                    f"there are {len(labels[what])} rows in {what}, but {len(theirs)} in {other}"
                )
            if is_comparable and labels[what] != theirs:
                raise InputError(
                    f"{what} and {other} have different indexes, so their rows could be matched by "
                    "position or by index; pass lists to match them by position, or dicts to "
                    "match them by id"
                )


def _is_by_position(given: Any) -> bool:
    return not isinstance(given, Mapping) and not has_ids(given)


def _labels(given: Any) -> list[str]:
    if isinstance(given, Mapping):
        return list(map(str, given))
    return list(map(str, given.index)) if is_series(given) or is_frame(given) else []
