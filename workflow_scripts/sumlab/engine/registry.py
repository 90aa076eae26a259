"""Finding methods: a file in a family's folder is a method, and so is a user's own file."""

import importlib
import importlib.util
import inspect
import sys
from functools import cache
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError, unknown
from sumlab.method import Method

BASE_CLASSES = {
    "vectors": "Embedder",
    "features": "Featurizer",
    "linkers": "Linker",
    "facets": "FacetClassifier",
    "summarizers": "Summarizer",
}


@cache
def method_names(family: str) -> list[str]:
    files = (Path(__file__).parents[1] / family).glob("[!_]*.py")
    return sorted(path.stem.replace("_", "-") for path in files)


def method_file(family: str, reference: str) -> Path:
    """`reference` is a built-in method's name or the path of a Python file."""
    if reference.endswith(".py"):
        if not Path(reference).is_file():
            raise InputError(f"{reference}: no such file")
        return Path(reference)
    if reference not in method_names(family):
        raise InputError(unknown("method", reference, method_names(family)))
    return Path(__file__).parents[1] / family / f"{reference.replace('-', '_')}.py"


@cache
def method_class(family: str, reference: str) -> type[Method]:
    path = method_file(family, reference)
    if reference.endswith(".py"):
        spec = importlib.util.spec_from_file_location(f"sumlab_own_{family}_{path.stem}", path)
        assert spec is not None and spec.loader is not None
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        # Modules beside the file can be imported, as beside a script.
        sys.path.append(str(path.parent.resolve()))
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(f"sumlab.{family}.{path.stem}")
    base = getattr(importlib.import_module(f"sumlab.{family}"), BASE_CLASSES[family])
    found: list[Any] = [
        value
        for _, value in inspect.getmembers(module, inspect.isclass)
        if issubclass(value, base) and value.__module__ == module.__name__
    ]
    if len(found) != 1:
        raise InputError(f"{path}: should define one subclass of {base.__name__}, not {len(found)}")
    return found[0]
