"""Printing a command's warnings, so that one fault in a thousand rows takes two lines."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from sumlab.core.errors import listed

# What tells one row's warning from another's: a quoted name, or a word with a digit.
_PLACE = re.compile(r"'[^' ]*'|(?<![^\s,:;])[^\s,:;]*\d[^\s,:;]*")


@contextmanager
def each_warning_once() -> Iterator[None]:
    """The first of a kind is shown at once, and the others are counted at the end."""
    kinds: dict[str, dict[str, None]] = {}

    def show(message: Warning | str, *_: object, **__: object) -> None:
        alike = kinds.setdefault(_PLACE.sub("", str(message)), {})
        if not alike:
            print(f"warning: {message}", file=sys.stderr)
        alike[str(message)] = None

    with warnings.catch_warnings():
        warnings.showwarning = show
        try:
            yield
        finally:
            for first, *others in kinds.values():
                if others:
                    print(f"warning: {_in_short(first, others)}", file=sys.stderr)


def _in_short(first: str, others: list[str]) -> str:
    if len(others) == 1:
        return others[0]
    usual = _PLACE.findall(first)
    places = (" ".join(p for p in _PLACE.findall(each) if p not in usual) for each in others)
    return f'{len(others):,} more like "{first}", for {listed(filter(None, places), 120)}'
