"""A hash of the code that a file imports, so that an edit reruns just the rules that need it."""

import ast
import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import sumlab
from sumlab.core import hashing
from sumlab.core.hashing import content_hash, digest, hash_without_docstrings, statements, tree_hash
from sumlab.core.plugins.file_reads import LIBRARY

OURS = LIBRARY.parent
Import = ast.Import | ast.ImportFrom


def code_hash(file: Path, replicating: bool = False) -> str:
    """Over the file and all that it imports from the library or from beside itself.

    A method's `replicate` scores it, so its imports count only where it is what will run.
    """
    file = file.resolve()
    found = imported_by(file, replicating).items()
    return digest(
        {_name_of_ours(path) or os.path.relpath(path, file.parent): h for path, h in found}
    )


@cache
def _name_of_ours(path: Path) -> str:
    """Empty for a user's file."""
    return os.path.relpath(path, OURS) if path.is_relative_to(OURS) else ""


def class_hash(kind: type) -> str:
    """Of a class's own functions, for one that a notebook defined."""
    return digest(
        {
            name: _compiled(f.__code__)
            for name, f in vars(kind).items()
            if isinstance(f, FunctionType)
        }
    )


def _compiled(code: CodeType) -> object:
    constants = [_compiled(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.co_code.hex(), code.co_names, constants


def users_files(file: Path) -> dict[str, str]:
    """The hashes of those that are not the library's, by their paths from the file's folder."""
    file = file.resolve()
    return {
        os.path.relpath(path, file.parent): found
        for path, found in sorted(imported_by(file, with_ours=False).items())
    }


def imported_by(file: Path, replicating: bool = False, with_ours: bool = True) -> dict[Path, str]:
    hashes: dict[Path, str] = {}
    waiting = [file]
    while waiting:
        path = waiting.pop()
        if path not in hashes and _name_of_ours(path) and with_ours:
            hashes[path], used = _read_ours(path, replicating)
            waiting += used
        elif path not in hashes and not _name_of_ours(path):
            hashes[path], used = _read_users(path, file.parent, replicating)
            waiting += used
    return hashes


@cache
def _read_ours(path: Path, replicating: bool) -> tuple[str, list[Path]]:
    """A file's hash, and the files that it imports."""
    parsed = _parsed(path)
    modules = parsed["imports when replicating" if replicating else "imports"]
    return parsed["hash"], list({file for module in modules for file in _our_files(module)})


def _parsed(path: Path) -> dict[str, Any]:
    """Parsing the whole library would take each launch seconds, so what it finds is kept beside
    Python's own bytecode, for as long as the file and the code that parses it stay the same."""
    source, kept = path.read_bytes(), path.parent / "__pycache__" / f"{path.stem}.code-hash.json"
    key = hashlib.sha256(source).hexdigest() + _parser_version()
    with suppress(OSError, ValueError, KeyError):
        return json.loads(kept.read_bytes())[key]
    tree = ast.parse(source)
    parsed = {
        "imports": _our_modules_in(tree, replicating=False),
        "imports when replicating": _our_modules_in(tree, replicating=True),
        "hash": hash_without_docstrings(tree),
    }
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        kept.write_text(json.dumps({key: parsed}))
    return parsed


@cache
def _parser_version() -> str:
    return digest(sys.version, Path(__file__).read_bytes(), Path(hashing.__file__).read_bytes())


def _our_modules_in(tree: ast.AST, replicating: bool) -> list[str]:
    """The library has no relative imports."""
    modules = (module for node in _imports_in(tree, replicating) for module in _modules_of(node))
    return [module for module in modules if module.partition(".")[0] == "sumlab"]


def _read_users(path: Path, folder: Path, replicating: bool) -> tuple[str, list[Path]]:
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError:
        return content_hash(path), []  # importing it will say where
    imports = _imports_in(tree, replicating)
    return tree_hash(tree), [file for node in imports for file in _files_of(node, path, folder)]


def _imports_in(tree: ast.AST, replicating: bool) -> list[Import]:
    running = statements(tree, lambda node: _is_idle(node, replicating))
    return [node for node in running if isinstance(node, Import)]


def _is_idle(node: ast.AST, replicating: bool) -> bool:
    if isinstance(node, ast.If):
        return ast.unparse(node.test).endswith("TYPE_CHECKING") and not node.orelse
    return isinstance(node, ast.FunctionDef) and node.name == "replicate" and not replicating


def _modules_of(node: Import) -> list[str]:
    """Each name of a `from` import may be a module."""
    package = f"{node.module}." if isinstance(node, ast.ImportFrom) and node.module else ""
    return [package + alias.name for alias in node.names]


def _files_of(node: Import, importer: Path, users_folder: Path) -> Iterator[Path]:
    """The files that an import statement of a user's may run."""
    modules, root = _modules_of(node), users_folder
    if isinstance(node, ast.ImportFrom):
        if node.module == "sumlab":
            names = [alias.name for alias in node.names]
            modules = [_home_of(name) for name in (sumlab.__all__ if "*" in names else names)]
        if node.level:
            root = importer.parents[node.level - 1]
    for module in modules:
        if module.partition(".")[0] == "sumlab":
            yield from _our_files(module)
        else:
            yield from _files_under(root, module)


@cache
def _our_files(module: str) -> list[Path]:
    return list(_files_under(OURS, module))


def _files_under(root: Path, module: str) -> Iterator[Path]:
    """Of a module and of the packages that hold it."""
    parts = module.split(".")
    for depth in range(1, len(parts) + 1):
        stem = root.joinpath(*parts[:depth])
        yield from (f for f in (stem / "__init__.py", stem.with_suffix(".py")) if f.is_file())


def _home_of(public_name: str) -> str:
    """The package's public names come from modules that it loads on first use."""
    return getattr(getattr(sumlab, public_name, None), "__module__", f"sumlab.{public_name}")
