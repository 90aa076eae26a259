"""A JSON file of one object that holds the records: by id, by split, or column by column."""

from collections.abc import Callable
from typing import Any

from sumlab.reading.splits import SPLITS


def records_within(
    whole: object, has_text: Callable[[object], bool], bare: str = ""
) -> list[tuple[str, Any]]:
    """Each with its place. None, if the object is a record itself.

    With `bare`, an id may lead straight to a text, which becomes the field of that name.
    """
    if not isinstance(whole, dict):
        return []
    values = list(whole.values())
    are_objects = all(isinstance(value, dict) for value in values)
    if are_objects and any(map(has_text, values)) and "content" not in whole:
        return [(f"key {key[:40]!r}", {"id": key} | value) for key, value in whole.items()]
    if has_text(whole):  # as pandas writes a data frame
        rows = values[0] if are_objects else ()
        return [
            (f"row {k[:40]}", {name: cells.get(k) for name, cells in whole.items()}) for k in rows
        ]
    if bare and all(map(_is_text, values)):
        return [(f"key {key[:40]!r}", {"id": key, bare: text}) for key, text in whole.items()]
    found = []
    for key, items in whole.items():
        if (
            key.lower() in (*SPLITS, "data")
            and isinstance(items, list)
            and any(map(has_text, items))
        ):
            split = {"split": key} if key.lower() != "data" else {}
            for number, item in enumerate(items, 1):
                found.append(
                    (f"{key}, record {number}", split | item if isinstance(item, dict) else item)
                )
    return found


def _is_text(value: object) -> bool:
    items = value if isinstance(value, list) else [value]
    return all(item is None or isinstance(item, str) for item in items)
