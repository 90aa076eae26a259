"""Running a user's own files: apart from other users' files, and with errors that say where."""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType

from sumlab.core.errors import CannotWork, InputError
from sumlab.core.fingerprints import installed_folders, note_code

# The modules that were imported from each folder, while another folder's code runs.
_set_aside: dict[Path, dict[str, ModuleType]] = {}


def users_file(reference: str) -> Path | None:
    """None for the name of a built-in plug-in."""
    return Path(reference).resolve() if reference.endswith(".py") else None


@contextmanager
def beside(file: Path | None) -> Iterator[None]:
    """Modules beside the file can be imported, as beside a script, and only in this block."""
    if file is None:
        yield
        return
    folder, before = file.parent, dict(sys.modules)
    # A script in another folder may have imported a module with the name of one that lies here.
    shadowed = {
        name: module
        for name, module in before.items()
        if _lies_in(folder, name)
        and not _is_installed(module)
        and not _is_from(folder, name, module)
    }
    for name in shadowed:
        del sys.modules[name]
    sys.modules.update(_set_aside.get(folder, {}))
    # Cached bytecode would hide an edit that keeps a file's size within the same second.
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writes
        new = {name: m for name, m in sys.modules.items() if before.get(name) is not m}
        local = {name: module for name, module in new.items() if _is_from(folder, name, module)}
        note_code(str(path) for module in local.values() for path in _locations(module))
        for name in local:
            del sys.modules[name]
        _set_aside[folder] = local
        sys.modules.update(shadowed)


@contextmanager
def running(what: str, reference: str) -> Iterator[None]:
    """For a plug-in other than a method. A built-in one words its own errors."""
    if file := users_file(reference):
        with blaming(what, file), beside(file):
            yield
    else:
        yield


def forget(folder: Path) -> None:
    """So that edited modules are imported anew."""
    _set_aside.pop(folder, None)
    importlib.invalidate_caches()


@contextmanager
def blaming(what: str, file: Path | None, function: object = None) -> Iterator[None]:
    """An error names what was running and the last line of the user's code that it came through.

    Where it came through none, that is the first line of `function`, whose result was at fault.
    """
    try:
        yield
    except CannotWork:
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        line = _users_line(error, file, function) if file else ""
        raise InputError(f"{what}: {cause}{line}") from error


def _users_line(error: Exception, file: Path, function: object) -> str:
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    if code := getattr(function, "__code__", None):
        places.insert(0, (code.co_filename, code.co_firstlineno))
    for name, line in reversed(places):
        path = Path(name)
        if path.is_relative_to(file.parent) and not _is_installed_path(path):
            shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
            return f" ({shown}, line {line})"
    return ""


def _lies_in(folder: Path, name: str) -> bool:
    return name.partition(".")[0] in _importable(folder, folder.stat().st_mtime_ns)


@cache
def _importable(folder: Path, modified: int) -> set[str]:
    return {path.stem for path in folder.iterdir() if path.suffix == ".py" or path.is_dir()}


def _locations(module: ModuleType) -> list[Path]:
    file, packages = vars(module).get("__file__"), vars(module).get("__path__") or ()
    return [Path(file)] if file else [Path(path) for path in packages]


def _is_from(folder: Path, name: str, module: ModuleType) -> bool:
    top = folder / name.partition(".")[0]
    return _lies_in(folder, name) and any(
        path == top.with_suffix(".py") or path.is_relative_to(top) for path in _locations(module)
    )


def _is_installed(module: ModuleType) -> bool:
    return all(map(_is_installed_path, _locations(module)))


def _is_installed_path(path: Path) -> bool:
    return str(path).startswith(installed_folders())
