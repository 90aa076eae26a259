"""How a user names a column, in a corpus, a file of outputs or a table of ratings.

A name may be a pattern, a number, or a dotted path into nested fields.
"""

import ast
import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from sumlab.core.errors import InputError, listed, unknown
from sumlab.reading.delimited import plain_name

Record = dict[str, Any]
# For a field: a column's name, pattern, number or path, or a list of those.
Columns = Mapping[str, Any]
_ABSENT = object()


class UnknownColumn(InputError):
    """A table lacks the column that the user named for `field`."""

    def __init__(self, where: object, field: str, column: str, found: Collection[str]) -> None:
        idle = f"has no columns, so '{column}' for '{field}' cannot apply"
        super().__init__(f"{where}: {unknown('column', column, found) if found else idle}")
        self.field = field


def named_columns(columns: Columns, fields: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The plain names that the user gave for each field, which must be one of `fields`."""
    for field in columns:
        if field not in fields:
            raise InputError(
                f"a column for '{field}' cannot apply here; the fields are {listed(fields)}"
            )
    lists = {
        field: given if isinstance(given, list | tuple) else [given]
        for field, given in columns.items()
    }
    return {field: tuple(plain_name(str(n)) for n in names) for field, names in lists.items()}


def option_for(field: str) -> str:
    """For a message: how to name a field's column."""
    return f"`columns: {{{field}: NAME}}`, or --column {field}=NAME"


def matching(patterns: Iterable[str], names: Collection[str]) -> list[str]:
    """A pattern is a column's name, or has `*` or `?` in it."""
    found: list[str] = []
    for pattern in patterns:
        if pattern in names:
            found.append(pattern)
        elif "*" in pattern or "?" in pattern:
            found += [name for name in names if fnmatchcase(name, pattern)]
    return list(dict.fromkeys(found))


def with_roots(names: Iterable[str]) -> list[str]:
    """The names, and the columns in which the dotted paths among them start."""
    return list(dict.fromkeys(each for name in names for each in (name, name.partition(".")[0])))


def with_nested(record: Record, names: Iterable[str]) -> Record:
    """The record, with a column for each dotted path among `names` that leads somewhere."""
    for name in names:
        if "." in name and not matching([name], record):
            value = _follow(record, name.split("."))
            if value is not _ABSENT:
                record = record | {name: value}
    return record


def _follow(value: object, steps: list[str]) -> object:
    """A step is a key, a position in a list from 0, or `*` for every item of a list."""
    if not steps:
        return value
    if value is None or value == "":
        return None
    step, rest = steps[0].strip(), steps[1:]
    if isinstance(value, str):
        value = _structure_in(value)
    if isinstance(value, dict):
        by_name = {plain_name(str(key)): inner for key, inner in value.items()}
        return _follow(by_name[step], rest) if step in by_name else _ABSENT
    if isinstance(value, list) and step == "*":
        found = [_follow(item, rest) for item in value]
        return _ABSENT if _ABSENT in found else found
    if isinstance(value, list) and step.isdecimal():
        return _follow(value[int(step)], rest) if int(step) < len(value) else None
    return _ABSENT


def _structure_in(cell: str) -> object:
    """A CSV cell holds a nested field as JSON, or as Python prints it."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return cell
