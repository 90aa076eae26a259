"""Papers and manuscripts, read with their bibliographies and their citations."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from tqdm import tqdm

from sumlab.core.errors import InputError
from sumlab.core.progress import progress
from sumlab.reading.citing.citations import Citation, Mark
from sumlab.reading.citing.manuscript import Manuscript, from_file
from sumlab.reading.citing.matching import matching_paper
from sumlab.reading.contents import Repairs, note_long_sentences
from sumlab.reading.files import read_bytes, uncompressed
from sumlab.reading.ids import path_key
from sumlab.reading.left_out import UNREAD
from sumlab.reading.papers import paper_id
from sumlab.reading.papers.entries import Entry

__all__ = [
    "Citation",
    "Entry",
    "Manuscript",
    "Mark",
    "matching_paper",
    "paper_files",
    "read_manuscript",
    "read_papers",
]

# Of one paper in several formats, the first is read: those with links of their own lead.
_FORMATS = (".xml", ".nxml", ".json", ".tex", ".html", ".htm", ".pdf", ".md", ".markdown", ".txt")
_NO_PAPER = re.compile(r"readme|licen[cs]e", re.IGNORECASE)


def read_manuscript(path: Path, language: str = "en", encoding: str | None = None) -> Manuscript:
    """A paper in any format, or a manuscript in LaTeX."""
    repairs = Repairs()
    manuscript = from_file(path, read_bytes(path), repairs, language, encoding)
    if not manuscript.document.sentences:
        raise InputError(f"{path}: found no sentence")
    note_long_sentences(manuscript.document, path, "", repairs)
    repairs.warn()
    return manuscript


def read_papers(
    paths: Iterable[Path], language: str = "en", encoding: str | None = None
) -> tuple[list[Manuscript], list[str]]:
    """The papers in these files and folders, and a line for each file that could not be read."""
    papers, unread = [], []
    for file in _with_progress(paper_files(paths)):
        try:
            if _suffix(file) in UNREAD and _suffix(file) not in _FORMATS:
                raise InputError(f"{file}: this format is not read; save it as a PDF")
            papers.append(read_manuscript(file, language, encoding))
        except InputError as error:
            unread.append(str(error))
    return papers, unread


def _with_progress(files: list[Path]) -> Iterable[Path]:
    """A bar in a terminal, and a line now and then in a log."""
    if sys.stderr.isatty():
        return tqdm(files, "Reading", unit=" papers", leave=False)
    return progress(files, "Reading papers")


def paper_files(paths: Iterable[Path]) -> list[Path]:
    """Each comes once, however often it is named."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        for file in _papers_in(path) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _papers_in(folder: Path) -> Iterator[Path]:
    files = [
        file
        for file in folder.rglob("*")
        if file.is_file() and not any(p.startswith(".") for p in file.relative_to(folder).parts)
    ]
    chosen: dict[Path, Path] = {}
    for suffix in (*_FORMATS, *UNREAD):
        for file in files:
            if _suffix(file) == suffix and _may_be_a_paper(file):
                chosen.setdefault(file.with_name(paper_id(file) or file.name), file)
    yield from sorted(chosen.values(), key=path_key)


def _may_be_a_paper(file: Path) -> bool:
    """A LaTeX file without a document is a part of another."""
    if _suffix(file) != ".tex":
        return not _NO_PAPER.fullmatch(paper_id(file))
    try:
        return b"\\documentclass" in read_bytes(file)
    except InputError:  # its reader will say why
        return True


def _suffix(path: Path) -> str:
    return uncompressed(path).suffix.lower()
