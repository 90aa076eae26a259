"""Telling whoever is watching how the work goes."""

import sys
import time
from collections.abc import Collection, Iterator
from typing import TextIO, TypeVar

Item = TypeVar("Item")

PROGRESS_SECONDS = 30
_console: TextIO | None = None


def also_tell(console: TextIO) -> None:
    """For a job, whose standard error goes to its log."""
    global _console
    _console = console


def tell(message: str) -> None:
    """Show a line to whoever is watching, and keep it in the log."""
    if _console:
        print(message, file=_console)
    print(message, file=sys.stderr)


def progress(items: Collection[Item], label: str) -> Iterator[Item]:
    """Whole lines rather than a bar, as many jobs share one console."""
    shown = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - shown > PROGRESS_SECONDS:
            tell(f"{label}: {done} of {len(items)}")
            shown = time.monotonic()
        yield item
