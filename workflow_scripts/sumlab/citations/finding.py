"""A paper's citances, from the papers that cite it or from a list of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sumlab.citations.citance_lists import read_single_citances
from sumlab.citations.manuscripts import Manuscript, paper_files, read_manuscript, read_papers
from sumlab.core.documents import Document, Query
from sumlab.core.errors import InputError, warn
from sumlab.reading.citing.citances import Citances, is_a_copy
from sumlab.reading.contents import Repairs
from sumlab.reading.files import read_bytes, uncompressed
from sumlab.reading.folders import is_one_paper
from sumlab.reading.papers import roles
from sumlab.reading.papers.declared_encoding import roughly_decoded
from sumlab.reading.records import SUFFIXES

_ONLY_OF_PAPERS = (".pdf", ".xml", ".nxml", ".html", ".htm", ".tex")


def with_citances(
    path: Path, citing: Sequence[Path], language: str, encoding: str | None = None
) -> Document:
    """The paper in this file, with its citances as its queries."""
    paper = read_manuscript(path, language, encoding)
    return replace(paper.document, queries=find_citances(paper, citing, language, encoding))


def find_citances(
    paper: Manuscript, citing: Sequence[Path], language: str, encoding: str | None = None
) -> list[Query]:
    """It warns of each file that gives none, and goes on."""
    lists = [path for path in citing if _is_a_list(path, len(citing) == 1, encoding)]
    found, repairs = Citances(paper), Repairs()
    for path in lists:
        found.extend(read_single_citances(path, repairs, encoding))
    repairs.warn()
    files = paper_files(path for path in citing if path not in lists)
    others = [file for file in files if file.resolve() != paper.path.resolve()]
    papers, unread = read_papers(others, language, encoding)
    for line in unread:
        warn(line)
    for other in papers:
        if is_a_copy(other, paper):
            warn(f"{other.path}: is a copy of the cited paper")
            continue
        for remark in found.add(other):
            warn(f"{other.path}: {remark}")
    if not found.queries:
        title = paper.document.title
        sought = f"under its title '{title}'" if title else "and no title was found in it"
        reason = f"no other paper cites it {sought}" if others else "no citing paper was given"
        raise InputError(f"{paper.path}: found no citance; {reason}")
    return found.queries


def _is_a_list(path: Path, is_alone: bool, encoding: str | None) -> bool:
    """Among several files, a text without a bibliography is a paper that lacks one."""
    suffix = uncompressed(path).suffix.lower()
    if path.is_dir() or suffix in _ONLY_OF_PAPERS:
        return False
    if not path.is_file():  # a pipe can be read only once
        return True
    if suffix in (".json", *SUFFIXES):
        return not is_one_paper(path, encoding)
    if not is_alone:
        return False
    data = read_bytes(path)
    lines = [line.strip() for line in roughly_decoded(data, encoding).split("\n")]
    has_headings = suffix in (".md", ".markdown") and any(line.startswith("# ") for line in lines)
    has_parts = any(roles.is_abstract(line) or roles.names_a_bibliography(line) for line in lines)
    return not (data.startswith(b"%PDF") or has_headings or has_parts)
