"""The one error, and the one warning, that users are meant to see."""

import difflib
import reprlib
import warnings
from bisect import bisect
from collections.abc import Iterable
from itertools import accumulate


class InputError(ValueError):
    """Bad input. The message names the file, the place and the cause.

    It is a `ValueError`. A command prints its message and exits with 2.

    Examples
    --------
    >>> import sumlab
    >>> try:
    ...     sumlab.compare({"a": ["One."]}, ["One.", "Two."])
    ... except sumlab.InputError as error:
    ...     print(error)
    the system 'a': has 1 summaries, but there are 2 documents
    """


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Say that `name` is not a valid `kind`, and name the nearest one that is."""
    choices, name = sorted(valid), listed([name])
    nearest = difflib.get_close_matches(name.lower(), choices, n=1, cutoff=0)
    if not nearest:
        return f"unknown {kind} '{name}'; there is none to choose from"
    return f"unknown {kind} '{name}'; did you mean '{listed(nearest)}'? (valid: {listed(choices)})"


def wrong_type(what: str, expected: str, given: object) -> InputError:
    shown = " ".join(reprlib.repr(given).split())
    return InputError(f"{what}: expected {expected}, but got the {type(given).__name__} {shown}")


def listed(names: Iterable[str], most: int = 400) -> str:
    """For a message, in about `most` characters. The names may be a file's whole content."""
    short = [name if len(name) <= 40 else f"{name[:37]}..." for name in names]
    count = bisect(list(accumulate(len(name) + 2 for name in short)), most)
    more = f", and {len(short) - count:,} more" if short[count:] else ""
    return ", ".join(short[:count]) + more


class DocumentError(InputError):
    """One document of a batch is at fault."""

    def __init__(self, document: str, message: str) -> None:
        super().__init__(f"document {document!r}: {message}")


class CannotWork(InputError):
    """A stage finds too little in the corpus. A study leaves it out, with this as the reason."""


class InputWarning(UserWarning):
    """Something that whoever runs a study should see. Other warnings only reach a job's log."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)
