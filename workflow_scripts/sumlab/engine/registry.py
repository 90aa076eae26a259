"""Finding plug-ins: a file in a family's folder is one, and so is a user's own file."""

import importlib
import importlib.util
import inspect
import sys
from functools import cache
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError, unknown

METHOD_FAMILIES = ("vectors", "features", "linkers", "facets", "summarizers")
# The families that are scored, with the name of their task.
TASKS = {"linkers": "linking", "facets": "facets", "summarizers": "summarization"}
BASE_CLASSES = {
    "vectors": "Embedder",
    "features": "Featurizer",
    "linkers": "Linker",
    "facets": "FacetClassifier",
    "summarizers": "Summarizer",
    "metrics": "Metric",
    "corpora": "Corpus",
}
_CALLED = {"metrics": "metric", "corpora": "format"}
_PACKAGE = Path(__file__).parents[1]


@cache
def plugin_names(family: str) -> list[str]:
    return sorted(path.stem.replace("_", "-") for path in (_PACKAGE / family).glob("[!_]*.py"))


def plugin_file(family: str, reference: str) -> Path:
    """`reference` is a built-in plug-in's name or the path of a Python file."""
    if reference.endswith(".py"):
        if not Path(reference).is_file():
            raise InputError(f"{reference}: no such file")
        return Path(reference)
    if reference not in plugin_names(family):
        raise InputError(unknown(_CALLED.get(family, "method"), reference, plugin_names(family)))
    return _PACKAGE / family / f"{reference.replace('-', '_')}.py"


def plugin_class(family: str, reference: str) -> Any:
    return _class_in(family, plugin_file(family, reference).resolve(), reference.endswith(".py"))


@cache
def _class_in(family: str, path: Path, is_users: bool) -> Any:
    if is_users:
        spec = importlib.util.spec_from_file_location(f"sumlab_own_{family}_{path.stem}", path)
        assert spec is not None and spec.loader is not None
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        # Modules beside the file can be imported, as beside a script.
        sys.path.append(str(path.parent))
        spec.loader.exec_module(module)
    else:
        module = importlib.import_module(f"sumlab.{family}.{path.stem}")
    base = getattr(importlib.import_module(f"sumlab.{family}"), BASE_CLASSES[family])
    found = [
        value
        for _, value in inspect.getmembers(module, inspect.isclass)
        if issubclass(value, base) and value.__module__ == module.__name__
    ]
    if len(found) != 1:
        raise InputError(f"{path}: should define one subclass of {base.__name__}, not {len(found)}")
    return found[0]
