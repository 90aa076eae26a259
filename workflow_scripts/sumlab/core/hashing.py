"""Hashes of settings, of files and folders by their content, and of Python code by its meaning."""

import ast
import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

# Only a cache: without it, files are read again.
CACHE = Path(".snakemake", "sumlab", "hashes")
# A file that has just changed could change again without its times showing it.
SETTLED_SECONDS = 2


def digest(*parts: object) -> str:
    text = json.dumps(parts, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _plain(value: object) -> object:
    if isinstance(value, set | frozenset):
        return sorted(value)
    return getattr(value, "__dict__", None) or str(value)


def files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.exists() else []
    files = []
    for top, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if name not in (".git", "__pycache__")]
        files += [Path(top, name) for name in names if name != ".snakemake_timestamp"]
    return sorted(file for file in files if file.is_file())


def content_hash(path: str | Path) -> str:
    """Over a file's bytes, or over the bytes and relative paths of all files in a folder."""
    path = Path(path)
    files = files_under(path)
    states = [file.stat() for file in files]
    # Unlike the modification time, the time of the last change of status cannot be set back.
    key = digest(files, [(s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in states])
    entry = CACHE / digest(path)
    with suppress(OSError, ValueError):
        known_key, known_hash = entry.read_text().split()
        if known_key == key and len(known_hash) == len(key):
            return known_hash
    found = digest([(file.relative_to(path).as_posix(), _bytes_hash(file)) for file in files])
    settled = all(time.time() - state.st_ctime > SETTLED_SECONDS for state in states)
    if settled and CACHE.parents[1].is_dir():
        with suppress(OSError):
            CACHE.mkdir(parents=True, exist_ok=True)
            entry.write_text(f"{key} {found}")
    return found


def _bytes_hash(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def tree_hash(tree: ast.AST) -> str:
    """Comments and layout do not count. `unparse` differs less between Pythons than `dump` does."""
    return digest(ast.unparse(tree))


def file_hash(path: str | Path) -> str:
    """Python code by its meaning, and anything else by its content."""
    if Path(path).suffix == ".py":
        with suppress(OSError, SyntaxError):
            return tree_hash(ast.parse(Path(path).read_bytes()))
    return content_hash(path)


def hash_without_docstrings(tree: ast.AST) -> str:
    """For sumlab's own code. A user's docstring may be a prompt."""
    for node in statements(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return digest(
        [line for line in ast.unparse(tree).split("\n") if line.strip() not in ("None", "")]
    )


def statements(
    node: ast.AST, is_left_out: Callable[[ast.AST], bool] = lambda _: False
) -> Iterator[ast.AST]:
    """As `ast.walk`, but it leaves out expressions, which are most of a tree."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr) and not is_left_out(child):
            yield child
            yield from statements(child, is_left_out)
