"""Finding plug-ins: a file in a family's folder is one, and so is a user's own file."""

import importlib
import inspect
import re
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import digest
from sumlab.core.plugins.code_hash import users_files
from sumlab.core.plugins.users_code import load_module, users_file

Entry = str | dict[str, Any]
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.+-]*$"
METHOD_FAMILIES = ("vectors", "features", "linkers", "facets", "summarizers")
# The families that are scored, with the name of their task.
TASKS = {"linkers": "linking", "facets": "facets", "summarizers": "summarization"}
BASE_CLASSES = {
    "vectors": "Embedder",
    "features": "Featurizer",
    "linkers": "Linker",
    "facets": "FacetClassifier",
    "summarizers": "Summarizer",
    "equations": "EquationLearner",
    "metrics": "Metric",
    "corpora": "Corpus",
}
_CALLED = {"metrics": "metric", "corpora": "format"}
_PACKAGE = Path(__file__).parents[2]


def _package(family: str) -> str:
    return f"sumlab.{family}" if family in _CALLED else f"sumlab.methods.{family}"


def _folder(family: str) -> Path:
    return _PACKAGE.joinpath(*_package(family).split(".")[1:])


@cache
def plugin_names(family: str) -> list[str]:
    return sorted(path.stem.replace("_", "-") for path in _folder(family).glob("[!_]*.py"))


def plugin_file(family: str, reference: str) -> Path:
    """`reference` is a built-in plug-in's name or the path of a Python file."""
    if reference.endswith(".py"):
        if not Path(reference).is_file():
            raise InputError(f"{reference}: no such file")
        return Path(reference)
    if reference not in plugin_names(family):
        raise InputError(unknown(_CALLED.get(family, "method"), reference, plugin_names(family)))
    return _folder(family) / f"{reference.replace('-', '_')}.py"


def read_entry(family: str, entry: Entry, where: str) -> tuple[str, str, Any, dict[str, Any]]:
    """A config entry's name, its plug-in's reference and class, and the rest of its keys."""
    key = _CALLED.get(family, "method")
    rest = {key: entry} if isinstance(entry, str) else dict(entry)
    if key not in rest:
        raise InputError(f"{where}: the entry {entry} names no {key}")
    reference = str(rest.pop(key))
    try:
        kind = plugin_class(family, reference)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return str(rest.pop("name", Path(reference).stem)), reference, kind, rest


def check_name(name: str, where: str) -> None:
    if not re.match(NAME_PATTERN, name):
        raise InputError(f"{where}: '{name}' cannot be a name; use letters, digits and _.+-")


def base_class(family: str) -> Any:
    return getattr(importlib.import_module(_package(family)), BASE_CLASSES[family])


def plugin_class(family: str, reference: str) -> Any:
    path = plugin_file(family, reference).resolve()
    if not users_file(reference):
        return _class_in(importlib.import_module(f"{_package(family)}.{path.stem}"), family, path)
    return _users_class(family, path, digest(users_files(path)))


@cache
def _users_class(family: str, path: Path, version: str) -> Any:
    """A notebook that runs a file again after an edit gets the new `version`."""
    return _class_in(load_module(path), family, path)


def _class_in(module: ModuleType, family: str, path: Path) -> Any:
    base = base_class(family)
    found = [
        value
        for _, value in inspect.getmembers(module, inspect.isclass)
        if issubclass(value, base) and value.__module__ == module.__name__
    ]
    if len(found) != 1:
        raise InputError(f"{path}: should define one subclass of {base.__name__}, not {len(found)}")
    return found[0]
