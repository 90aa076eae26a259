"""Reading text files. They are UTF-8, unless the user names another encoding."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError

# Of a file that holds one document.
MAX_FILE_BYTES = 200 * 2**20
# In characters. It also bounds a table's cell.
LONGEST_LINE = 2**24
COMPRESSIONS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_COMPRESSED = {".gz": rb"\x1f\x8b\x08", ".bz2": rb"BZh\d1AY&SY", ".xz": rb"\xfd7zXZ"}
_REMEDY = "save it as UTF-8, or name its encoding with `encoding` or --encoding"


def uncompressed(path: Path) -> Path:
    """The name that says what a file holds."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def checked_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding '{name}'; try one such as cp1252 or utf-16") from None
    return name


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """A file, a compressed file or a pipe."""
    if not path.exists() or path.is_dir():
        raise InputError(f"{path}: no such file")
    try:
        with COMPRESSIONS.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file
    except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{path}: cannot be read: {error}") from error


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB for one text"
        )
    return data


def read_text(path: str | Path, encoding: str | None = None) -> str:
    return as_text(read_bytes(Path(path)), path, encoding)


def as_text(data: bytes, name: object, encoding: str | None = None) -> str:
    """One whole text, with a line feed for every kind of line break."""
    pieces = _decoded(io.BufferedReader(io.BytesIO(data)), name, encoding)
    return "".join(pieces).replace("\r\n", "\n").replace("\r", "\n")


def read_pieces(path: Path, encoding: str | None = None) -> Iterator[str]:
    """A file of any length, a line at a time. A very long line comes in several pieces."""
    with open_bytes(path) as file:
        yield from _decoded(file, path, encoding)


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The lines that `wc -l` counts, so a carriage return within one does not end it."""
    for number, line in enumerate(read_pieces(path, encoding), 1):
        if len(line) >= LONGEST_LINE:
            raise InputError(
                f"{path}, line {number}: past the limit of {LONGEST_LINE:,} characters a line"
            )
        if number == 1 and not line.endswith("\n"):  # as from an old Mac, with no line feed at all
            yield from io.StringIO(line, newline=None)
        else:
            yield line.replace("\r\n", "\n")


def read_words(path: str | Path, encoding: str | None = None) -> frozenset[str]:
    return frozenset(read_text(path, encoding).split())


def _decoded(file: io.BufferedReader, name: object, encoding: str | None) -> Iterator[str]:
    _check_is_text(file.peek(512)[:512], name, encoding)
    text = io.TextIOWrapper(file, checked_encoding(encoding or "utf-8"), newline="\n")
    line = 1
    try:
        while piece := text.readline(LONGEST_LINE):
            # Text from a PDF may hold a few NULs.
            yield (piece.removeprefix("\ufeff") if line == 1 else piece).replace("\0", "")
            line += piece.endswith("\n")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):  # it holds the bytes after the lines so far
            line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{name}, line {line}: not {encoding or 'UTF-8'}; {_REMEDY}") from error


def _check_is_text(start: bytes, name: object, encoding: str | None) -> None:
    if start.startswith(b"%PDF"):
        raise InputError(f"{name}: a PDF, where text is expected")
    if start.startswith((b"PK\3\4", b"\x28\xb5\x2f\xfd")) or start[257:262] == b"ustar":
        raise InputError(f"{name}: an archive or an office file; unpack it, or export its text")
    for suffix, signature in _COMPRESSED.items():
        if re.match(signature, start):
            raise InputError(f"{name}: it is compressed; unpack it, or add {suffix} to its name")
    # UTF-16 can be valid UTF-8 by chance.
    if not encoding and (len(re.findall(rb"[\0-\x08]", start)) > 8 or 0 in start[:8]):
        raise InputError(f"{name}, line 1: has NUL or control bytes, so is not UTF-8; {_REMEDY}")
