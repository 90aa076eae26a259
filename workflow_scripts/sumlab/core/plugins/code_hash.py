"""A hash of the code that a file imports, so that an edit reruns just the rules that need it."""

import ast
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType

import sumlab
from sumlab.core.hashing import content_hash, digest, hash_without_docstrings, statements, tree_hash
from sumlab.core.plugins.file_reads import LIBRARY

OURS = LIBRARY.parent
Import = ast.Import | ast.ImportFrom


def code_hash(file: Path, replicating: bool = False) -> str:
    """Over the file and all that it imports from the library or from beside itself.

    A method's `replicate` scores it, so its imports count only where it is what will run.
    """
    file = file.resolve()
    return digest(
        {
            os.path.relpath(path, OURS if path.is_relative_to(OURS) else file.parent): found
            for path, found in imported_by(file, replicating).items()
        }
    )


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
        if path not in hashes and path.is_relative_to(OURS) and with_ours:
            hashes[path], used = _read_ours(path, replicating)
            waiting += used
        elif path not in hashes and not path.is_relative_to(OURS):
            hashes[path], used = _read_users(path, file.parent, replicating)
            waiting += used
    return hashes


@cache
def _read_ours(path: Path, replicating: bool) -> tuple[str, list[Path]]:
    """A file's hash, and the files that it imports."""
    tree = ast.parse(path.read_bytes())
    imports = _imports_in(tree, replicating)
    used = [file for node in imports for file in _files_of(node, path, None)]
    return hash_without_docstrings(tree), used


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


def _files_of(node: Import, importer: Path, users_folder: Path | None) -> Iterator[Path]:
    """The files that an import statement may run."""
    modules, root = [alias.name for alias in node.names], users_folder
    if isinstance(node, ast.ImportFrom):
        if node.module == "sumlab" and users_folder:
            modules = [_home_of(name) for name in (sumlab.__all__ if "*" in modules else modules)]
        else:
            modules = [f"{node.module}.{name}" if node.module else name for name in modules]
        if node.level:
            root = importer.parents[node.level - 1]
    for module in modules:
        if module.partition(".")[0] == "sumlab":
            yield from _our_files(module)
        elif root:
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
