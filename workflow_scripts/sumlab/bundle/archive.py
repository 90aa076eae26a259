"""A zip of text files with their checksums."""

import hashlib
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError

CHECKSUMS = "SHA256SUMS"
MOST_BYTES = 10**9  # unpacked
MOST_FILES = 1000
# A password gives RuntimeError, and an unknown compression NotImplementedError, which is one.
_UNREADABLE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError
)  # fmt: skip

Files = Mapping[str, str]  # texts by name


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def as_lines(rows: Iterable[Any]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def from_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.split("\n") if line.strip()]


def write_archive(path: Path, files: Files) -> None:
    """Without dates, so that the same study gives the same bytes."""
    sums = "".join(f"{sha256(text)}  {name}\n" for name, text in sorted(files.items()))
    _refuse_too_large(path, [len(text.encode()) for text in [*files.values(), sums]])
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in sorted({**files, CHECKSUMS: sums}.items()):
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)


def read_archive(path: Path) -> Files:
    """Into memory: nothing is unpacked to disk."""
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _refuse_too_large(path, [member.file_size for member in members])
            files = {member.filename: _text_of(archive, member) for member in members}
    except InputError:
        raise
    except _UNREADABLE as error:
        raise InputError(f"{path}: not a zip of text files, or a damaged one ({error})") from None
    if len(files) < len(members):
        raise InputError(f"{path}: damaged: it holds two files of one name")
    return files


def changed_files(files: Files) -> Iterator[str]:
    listed = dict(line.split("  ", 1)[::-1] for line in files[CHECKSUMS].splitlines())
    for name in sorted((listed.keys() | files.keys()) - {CHECKSUMS}):
        if name not in files or listed.get(name) != sha256(files[name]):
            yield name


def _text_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    with archive.open(member) as file:
        # Asking for a size keeps a file that understates its own from being unpacked whole.
        return file.read(member.file_size + 1).decode()


def _refuse_too_large(path: Path, sizes: list[int]) -> None:
    if sum(sizes) > MOST_BYTES or len(sizes) > MOST_FILES:
        raise InputError(
            f"{path}: {sum(sizes) / 1e6:,.0f} MB in {len(sizes):,} files is too large; a bundle "
            f"may hold {MOST_BYTES / 1e6:,.0f} MB in {MOST_FILES:,} files"
        )
