"""A zip of text files with their checksums. It may since have been unpacked, or zipped again."""

import hashlib
import json
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.core.errors import InputError

INDEX, CHECKSUMS = "bundle.json", "SHA256SUMS"
# All that a bundle has at its top.
_OWN = (INDEX, CHECKSUMS, "README.txt", "tables", "corpora")
# What macOS and Windows leave in a folder or a zip. So is any name that starts with `._`.
_CLUTTER = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")
_NAME_IS_UTF8 = 0x800  # a flag of a zip's member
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


class Contents(NamedTuple):
    files: Files  # the bundle's own, named from its top
    others: list[str]  # the names of files that lie beside them, which are not read


def read_archive(path: Path) -> Contents:
    """From a zip or a folder, into memory: nothing is unpacked to disk."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    try:
        if path.name == INDEX:
            return _read_folder(path.parent)
        return _read_folder(path) if path.is_dir() else _read_zip(path)
    except InputError:
        raise
    except _UNREADABLE as error:
        raise InputError(f"{path}: not a bundle, or a damaged one ({error})") from None


def changed_files(files: Files) -> Iterator[str]:
    listed = dict(line.split("  ", 1)[::-1] for line in files[CHECKSUMS].splitlines())
    for name in sorted((listed.keys() | files.keys()) - {CHECKSUMS}):
        if name not in files:
            yield f"{name} is missing"
        elif listed.get(name) != sha256(files[name]):
            yield f"{name} does not match its checksum"


def _read_folder(folder: Path) -> Contents:
    paths = [path for path in folder.rglob("*") if path.is_file()]
    own, others = _sorted_out(folder, [path.relative_to(folder).as_posix() for path in paths])
    _refuse_too_large(folder, [paths[number].stat().st_size for number in own.values()])
    return Contents({name: paths[k].read_bytes().decode() for name, k in own.items()}, others)


def _read_zip(path: Path) -> Contents:
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not _name_of(member).endswith("/")]
        for member in members:
            archive.open(member).close()  # a damaged name must not pass for another file's
        own, others = _sorted_out(path, list(map(_name_of, members)))
        _refuse_too_large(path, [members[number].file_size for number in own.values()])
        return Contents({name: _text_of(archive, members[k]) for name, k in own.items()}, others)


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and PowerShell writes backslashes."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _sorted_out(path: Path, names: Sequence[str]) -> tuple[dict[str, int], list[str]]:
    """The bundle's files, each with its place in `names`, and the names of the others."""
    kept = {
        number: unicodedata.normalize("NFC", name)
        for number, name in enumerate(names)
        if not any(part in _CLUTTER or part.startswith("._") for part in name.split("/"))
    }
    tops = sorted(name.removesuffix(INDEX) for name in kept.values() if Path(name).name == INDEX)
    if not tops:
        raise InputError(f"{path}: not a bundle, or a damaged one: it holds no {INDEX}")
    if len(set(kept.values())) < len(kept):
        raise InputError(f"{path}: damaged: it holds two files of one name")
    top = tops[0]  # a bundle at the very top is the one that was meant, whatever lies below it
    if top and len(tops) > 1:
        raise InputError(f"{path}: holds several bundles, in {' and '.join(tops[:2])}; name one")
    own, others = {}, []
    for number, name in kept.items():
        if name.startswith(top) and name.removeprefix(top).partition("/")[0] in _OWN:
            own[name.removeprefix(top)] = number
        else:
            others.append(name)
    return own, sorted(others)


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
