"""A hash of the code that a file uses, so that an edit reruns just the rules that need it."""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import sumlab
from sumlab.core import hashing
from sumlab.core.hashing import content_hash, digest, tree_hash

LIBRARY_PARENT = Path(__file__).resolve().parents[2]
LIBRARY = LIBRARY_PARENT / "sumlab"
_FILE_NAME = re.compile(r"\w[\w ./+-]{0,200}\.\w{1,8}")
# A file's hash, its import statements, and those of its strings that look like file names.
Outline = tuple[str, list[str], list[str]]


def code_hash(file: Path, replicating: bool = False) -> str:
    """Over the file, all that it imports from the library or from beside itself, and the templates
    and word lists that those name.

    A method's `replicate` scores it, so that function counts only where it is what will run.
    """
    return digest(sorted(_closure(file.resolve(), replicating).values()))


def users_files(file: Path) -> dict[str, str]:
    """The hashes of those that are not the library's, by their paths from the file's folder."""
    return {
        path.relative_to(file.resolve().parent).as_posix(): found
        for path, found in sorted(_closure(file.resolve(), False).items())
        if not path.is_relative_to(LIBRARY)
    }


def _closure(file: Path, replicating: bool) -> dict[Path, str]:
    hashes: dict[Path, str] = {}
    waiting = [file]
    while waiting:
        if (path := waiting.pop()) not in hashes:
            # The library stays as it is while a process runs, but a user's files may not.
            read = _read_once if path.is_relative_to(LIBRARY_PARENT) else _read
            hashes[path], used = read(
                path, None if path.is_relative_to(LIBRARY) else file.parent, replicating
            )
            waiting += used
    return hashes


def _read(path: Path, users_folder: Path | None, replicating: bool) -> tuple[str, list[Path]]:
    """A file's hash, and the files that it uses."""
    if path.suffix != ".py":
        return content_hash(path), []
    outline = _cached_outline if path.is_relative_to(LIBRARY_PARENT) else _outline
    found, imports, texts = outline(path, replicating)
    used = [file for text in texts for file in _data_files(text, path.parent, users_folder)]
    for node in ast.parse("\n".join(imports)).body:
        assert isinstance(node, ast.Import | ast.ImportFrom)
        for root, module in _imported(node, path, users_folder):
            used += _files(root, module)
    return found, used


_read_once = cache(_read)


def _outline(path: Path, replicating: bool) -> Outline:
    try:
        tree = ast.parse(path.read_bytes(), str(path))
    except SyntaxError:
        return content_hash(path), [], []  # importing it will say where
    tree = _WithoutIdleCode(replicating).visit(tree)
    imports, texts = [], []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(ast.unparse(node))
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            texts.append(node.value)
    return tree_hash(tree), imports, [text for text in texts if _FILE_NAME.fullmatch(text)]


def _cached_outline(path: Path, replicating: bool) -> Outline:
    """Parsing the library would be half of every start. The cache lies beside Python's own."""
    entry = path.parent / "__pycache__" / f"{path.stem}.outline-{int(replicating)}.json"
    key = hashlib.sha256(path.read_bytes() + _outliner()).hexdigest()
    with suppress(OSError, ValueError):
        known_key, found, imports, texts = json.loads(entry.read_bytes())
        if known_key == key:
            return found, imports, texts
    outline = _outline(path, replicating)
    with suppress(OSError):
        entry.parent.mkdir(exist_ok=True)
        entry.write_text(json.dumps([key, *outline]))
    return outline


@cache
def _outliner() -> bytes:
    """All that an outline depends on besides its file."""
    code = Path(__file__).read_bytes() + Path(hashing.__file__).read_bytes()
    return code + sys.version.encode()


class _WithoutIdleCode(ast.NodeTransformer):
    def __init__(self, replicating: bool) -> None:
        self.replicating = replicating

    def visit_If(self, node: ast.If) -> ast.AST:
        if ast.unparse(node.test) in ("TYPE_CHECKING", "typing.TYPE_CHECKING"):
            node.body = [ast.Pass()]
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node.name == "replicate" and not self.replicating and len(node.args.args) == 3:
            node.body = [ast.Pass()]
        return self.generic_visit(node)


def _imported(
    node: ast.Import | ast.ImportFrom, importer: Path, users_folder: Path | None
) -> Iterator[tuple[Path, str]]:
    """Each module that a statement may import, with the folder that its name starts from."""
    modules = [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom):
        if node.module == "sumlab" and users_folder:
            modules = [_home_of(name) for name in (sumlab.__all__ if "*" in modules else modules)]
        else:
            modules = [f"{node.module}.{name}" if node.module else name for name in modules]
        if node.level:
            yield from ((importer.parents[node.level - 1], module) for module in modules)
            return
    for module in modules:
        if module.split(".")[0] == "sumlab":
            yield LIBRARY_PARENT, module
        elif users_folder:
            yield users_folder, module


def _home_of(public_name: str) -> str:
    """The package's public names come from modules that it loads on first use."""
    return getattr(getattr(sumlab, public_name, None), "__module__", f"sumlab.{public_name}")


def _files(root: Path, module: str) -> Iterator[Path]:
    """The files that importing `module` runs."""
    parts = module.split(".")
    for depth in range(1, len(parts) + 1):
        stem = root.joinpath(*parts[:depth])
        yield from (f for f in (stem / "__init__.py", stem.with_suffix(".py")) if f.is_file())


def _data_files(text: str, folder: Path, users_folder: Path | None) -> list[Path]:
    """The files at or below the code's folder that a string in the code names."""
    if ".." in text or text.endswith(".py"):
        return []
    places = {folder / text, (users_folder or folder) / text}
    return [path for path in places if path.is_file()]
