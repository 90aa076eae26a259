"""Keeping a library from loading an optional one that nobody will use."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.abc import MetaPathFinder


@contextmanager
def as_if_absent(*packages: str) -> Iterator[None]:
    class Refusing(MetaPathFinder):
        def find_spec(self, name: str, *_: object, **__: object) -> None:
            if name.partition(".")[0] in packages:
                raise ModuleNotFoundError(name, name=name)

    sys.meta_path.insert(0, finder := Refusing())
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
