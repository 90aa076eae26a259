"""A hash of the code that a file uses, so that an edit reruns just the rules that need it."""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import sumlab

LIBRARY_PARENT = Path(__file__).resolve().parents[2]


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:12]


@cache
def code_hash(file: Path) -> str:
    """Over the file, all that it imports from the library or from beside itself, and the templates
    and word lists that those name. Comments, docstrings and layout do not count."""
    hashes: dict[Path, str] = {}
    waiting = [file.resolve()]
    while waiting:
        if (path := waiting.pop()) not in hashes:
            hashes[path], used = _read(path)
            waiting += used
    return digest(sorted(hashes.values()))


@cache
def _read(path: Path) -> tuple[str, list[Path]]:
    if path.suffix != ".py":
        return hashlib.sha256(path.read_bytes()).hexdigest(), []
    tree = ast.parse(path.read_bytes(), str(path))
    used, is_own_file = [], not path.is_relative_to(LIBRARY_PARENT / "sumlab")
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
        elif isinstance(node, ast.Import):
            used += [file for alias in node.names for file in _files(alias.name, path)]
        elif isinstance(node, ast.ImportFrom) and node.module == "sumlab" and is_own_file:
            # The package's public names come from modules that it loads on first use.
            objects = (getattr(sumlab, alias.name, None) for alias in node.names)
            modules = (getattr(found, "__module__", "sumlab") for found in objects)
            used += [file for module in modules for file in _files(module, path)]
        elif isinstance(node, ast.ImportFrom):
            used += [
                file for alias in node.names for file in _files(f"{node.module}.{alias.name}", path)
            ]
        elif isinstance(node, ast.Constant) and node.value in _data_files(path.parent):
            used.append(path.with_name(str(node.value)))
    # `unparse` differs less between Python versions than `dump` does.
    lines = [line for line in ast.unparse(tree).split("\n") if line.strip() not in ("None", "")]
    return digest(lines), used


def _files(module: str, importer: Path) -> Iterator[Path]:
    """The files that importing `module` runs."""
    parts = module.split(".")
    if parts[0] != "sumlab" and importer.is_relative_to(LIBRARY_PARENT / "sumlab"):
        return
    root = LIBRARY_PARENT if parts[0] == "sumlab" else importer.parent
    for depth in range(1, len(parts) + 1):
        stem = root.joinpath(*parts[:depth])
        yield from (
            file for file in (stem / "__init__.py", stem.with_suffix(".py")) if file.is_file()
        )


@cache
def _data_files(folder: Path) -> frozenset[str]:
    return frozenset(
        path.name for path in folder.glob("*.*") if path.is_file() and path.suffix != ".py"
    )
