"""A record's other columns: those that hold neither its texts nor its place in the corpus."""

from collections.abc import Iterator, Mapping
from typing import Any


class Fields(Mapping[str, Any]):
    """As in every table, letter case does not matter, and a space equals an underscore."""

    def __init__(self, columns: Mapping[Any, Any] = {}) -> None:
        self._values = {_key(name): value for name, value in columns.items()}

    def __getitem__(self, name: str) -> Any:
        return self._values[_key(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


NO_FIELDS = Fields()


def _key(name: object) -> str:
    return "_".join(str(name).replace("_", " ").casefold().split())
