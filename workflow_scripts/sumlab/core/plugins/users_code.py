"""Running a user's own files, with the modules beside them, and with errors that say where."""

import importlib.util
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from sumlab.core.errors import CannotWork, InputError
from sumlab.core.hashing import digest
from sumlab.core.plugins import file_reads

_last_folder: Path | None = None


def users_file(reference: str) -> Path | None:
    """None for the name of a built-in plug-in."""
    return Path(reference).resolve() if reference.endswith(".py") else None


def load_module(file: Path) -> ModuleType:
    """By importlib's recipe for a source file, and under a name that no other module has."""
    spec = importlib.util.spec_from_file_location(f"{file.stem}_{digest(file)}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    _forget_modules_named_as_in(file.parent)  # a notebook may have imported them before an edit
    with blaming(f"{file.name} cannot be loaded", file):
        spec.loader.exec_module(module)
    return module


@contextmanager
def running(what: str, reference: str) -> Iterator[None]:
    """For a metric or a corpus. A built-in one words its own errors."""
    if file := users_file(reference):
        with blaming(what, file):
            yield
    else:
        yield


@contextmanager
def blaming(what: str, file: Path | None, function: object = None) -> Iterator[None]:
    """An error names what was running and the last line of the user's code that it came through.

    Where it came through none, that is the first line of `function`, whose result was at fault.
    """
    try:
        if file:
            with _importing_from(file.parent), file_reads.by_users_code():
                yield
        else:
            yield
    except CannotWork:
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        line = _users_line(error, file, function) if file else ""
        raise InputError(f"{what}: {cause}{line}") from error


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """The folder is on the path, as a script's is."""
    if folder != _last_folder:
        _forget_modules_named_as_in(folder)
    # Cached bytecode would hide an edit that keeps a file's size and date.
    writes, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writes


def _forget_modules_named_as_in(folder: Path) -> None:
    """Python imports a name once. Without this, one folder's `settings.py` would serve another."""
    global _last_folder
    _last_folder = folder
    here = {path.stem for path in folder.iterdir() if path.suffix == ".py" or path.is_dir()}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in here - {"__main__"} and file_reads.is_users_module(module):
            del sys.modules[name]
    importlib.invalidate_caches()


def _users_line(error: Exception, file: Path, function: object) -> str:
    places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    if code := getattr(function, "__code__", None):
        places.insert(0, (code.co_filename, code.co_firstlineno))
    for name, line in reversed(places):
        if Path(name).is_relative_to(file.parent) and not file_reads.is_installed(name):
            return f" ({file_reads.from_here(name)}, line {line})"
    return ""
