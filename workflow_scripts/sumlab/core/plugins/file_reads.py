"""The files that a job reads without being given them: a user's modules and data, and our own data.

Python reports each file that it opens. Compiled libraries, such as safetensors, do not, so a file
also counts where a string in the user's code or settings is its path.
"""

import ast
import os
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from sumlab.core.cache import folder as cache_folder

LIBRARY = Path(__file__).resolve().parents[2]
LONGEST_PATH = 255
# What libraries read here describes the machine, or is their own cache.
_OF_THE_MACHINE = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/", "/System/", f"{Path.home()}/.")

opened: set[str] = set()  # by a user's code
written: set[str] = set()
our_data: set[str] = set()  # templates and word lists, by their paths in the library
settings: list[object] = []  # of the user's plug-ins
declared: set[str] = set()  # files and folders that the job's parameters have a hash of
_users_code_runs = False


def watch() -> None:
    """For a process that is one job."""
    sys.addaudithook(_note)


def note_plugin(parameters: object, declared_files: Iterable[str | Path]) -> None:
    """For a user's plug-in that is about to run."""
    if parameters not in settings:
        settings.append(parameters)
    declared.update(map(from_here, declared_files))


@contextmanager
def by_users_code() -> Iterator[None]:
    global _users_code_runs
    before, _users_code_runs = _users_code_runs, True
    try:
        yield
    finally:
        _users_code_runs = before


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        path, _, flags = arguments
        _note_file(path, is_written=bool(flags & (os.O_WRONLY | os.O_RDWR)))
    elif event == "os.rename":
        _note_file(arguments[1], is_written=True)


def _note_file(given: Any, is_written: bool) -> None:
    path = os.path.abspath(os.fsdecode(given))
    if "__pycache__" in path or path.endswith(".py"):
        return
    if path.startswith(f"{LIBRARY}/"):
        our_data.add(os.path.relpath(path, LIBRARY))
    elif _users_code_runs and _is_users_data(path):
        (written if is_written else opened).add(from_here(path))


def _is_users_data(path: str) -> bool:
    if is_installed(path) or ".snakemake" in path or os.path.isdir(path):
        return False
    if Path(path).is_relative_to(cache_folder().absolute()):
        return False
    return path.startswith(f"{os.getcwd()}/") or not path.startswith(_OF_THE_MACHINE)


def from_here(path: str | Path) -> str:
    """Relative where it lies in the working folder, so that the folder may move."""
    path = os.path.abspath(path)
    return os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else path


def is_installed(path: str) -> bool:
    """Whether it is part of Python, of a package or of sumlab."""
    is_packaged = "/site-packages/" in path or "/dist-packages/" in path
    return is_packaged or path.startswith(_python_and_sumlab())


@cache
def _python_and_sumlab() -> tuple[str, str]:
    return sysconfig.get_path("stdlib"), f"{LIBRARY.parent}/"


def is_users_module(module: ModuleType | None) -> bool:
    about = getattr(module, "__dict__", {})
    places = [about["__file__"]] if about.get("__file__") else about.get("__path__") or ()
    return any(os.path.exists(path) and not is_installed(f"{path}/") for path in places)


def users_code() -> list[str]:
    """The user's modules that ran."""
    modules = filter(is_users_module, list(sys.modules.values()))
    files = {vars(module).get("__file__") for module in modules}
    return sorted(from_here(file) for file in files if file and ".snakemake" not in file)


def strings_in(code_files: Iterable[str], settings: object) -> list[str]:
    """Those that are short enough to be a path."""
    found = set(_strings_of(settings))
    for file in code_files:
        with suppress(OSError, SyntaxError, ValueError):
            nodes = ast.walk(ast.parse(Path(file).read_bytes()))
            found.update(_strings_of([n.value for n in nodes if isinstance(n, ast.Constant)]))
    return sorted(text for text in found if len(text) <= LONGEST_PATH and text.isprintable())


def _strings_of(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_of(item)


def named_files(strings: Collection[str], code_files: Iterable[str]) -> set[str]:
    """From the working folder or the code's, and on through named folders: `"data" / "w.bin"`."""
    folders = list({os.getcwd(), *(os.path.dirname(os.path.abspath(f)) for f in code_files)})
    seen, files = {*map(os.path.realpath, [*folders, "results"])}, set()
    for folder in folders:  # the list grows
        for text in strings:
            path = os.path.normpath(os.path.join(folder, os.path.expanduser(text)))
            if os.path.isdir(path) and os.path.realpath(path) not in seen:
                seen.add(os.path.realpath(path))
                folders.append(path)
            elif os.path.isfile(path) and not path.endswith(".py") and _is_users_data(path):
                files.add(from_here(path))
    return files
