"""The files of a folder that are not read. None of them may be a document of its own."""

import re
from collections.abc import Collection, Sequence
from contextlib import closing
from pathlib import Path

from sumlab.core.errors import InputError, listed
from sumlab.reading import papers
from sumlab.reading.contents import Repairs
from sumlab.reading.files import read_bytes, read_text, uncompressed
from sumlab.reading.splits import split_in_path
from sumlab.text.language import words

_PLAIN = (".txt", ".story", ".text", ".rst", ".adoc", ".org")
_OPAQUE = (".doc", ".docx", ".odt", ".rtf", ".epub", ".pages", ".ps", ".djvu", ".mhtml", ".tex")
# Documents in these formats need converting first.
UNREAD = (*_PLAIN[2:], ".xhtml", *_OPAQUE)
_ABOUT = r"README|LICEN[CS]E|COPYING|NOTICE|CHANGELOG|CONTRIBUTING|CITATION|CODE.OF.CONDUCT"
# With Word's lock files.
_NO_DOCUMENT = re.compile(rf"(?i:{_ABOUT}|data.?sheet|data(set)?.?card)|({_ABOUT})[ ._-].*|~\$.*")
# Two formats of a paper share most runs of words, and two papers on one topic few.
OPENING_WORDS, RUN_LENGTH, SHARE_OF_A_COPY = 1000, 3, 0.5


def check_no_document_is_lost(
    folder: Path,
    left_out: Sequence[Path],
    texts: Collection[Path],
    table_splits: Collection[str],
    encoding: str | None,
) -> None:
    """`left_out` have the suffixes of documents. `texts` are the single files that are read."""
    by_name = {_name(file): file for file in texts}
    lost = []
    for file in left_out:
        if _NO_DOCUMENT.fullmatch(papers.paper_id(file)) or _is_other_xml(file, encoding):
            continue
        twin = by_name.get(_name(file))
        if twin is None:
            lost.append(file)
        elif not _is_a_copy(file, twin, encoding):
            raise InputError(
                f"{file}: could be another format of {twin.name}, or a document of its own, as "
                "its text differs; move one of them away, or rename one to read both"
            )
    within = [file.relative_to(folder) for file in lost]
    are_splits = bool(table_splits) and all(table_splits) and not texts
    if not lost or (are_splits and _is_the_corpus_paper(within)):
        return
    remedy = "Only the named texts are read: give each its place among them"
    if table_splits:
        remedy = "Beside tables, only .txt files are read: name one table, convert each to .txt"
    elif uncompressed(lost[0]).suffix.lower() in UNREAD:
        remedy = "This format is not read: convert each to .txt or .md, as pandoc does"
    raise InputError(
        f"{folder}: {listed(map(Path.as_posix, within))} could belong to the corpus, or only lie "
        f"beside it. {remedy}, or move it away"
    )


def _name(file: Path) -> Path:
    return file.with_name(papers.paper_id(file))


def _is_the_corpus_paper(files: Sequence[Path]) -> bool:
    """A corpus in split tables often comes with the one paper that describes it."""
    is_in_a_split = any(split_in_path(file, in_file_name=False) for file in files)
    return len(set(map(_name, files))) == 1 and not is_in_a_split


def _is_other_xml(file: Path, encoding: str | None) -> bool:
    """Such as a manifest."""
    if uncompressed(file).suffix.lower() != ".xml":
        return False
    try:
        _words_in(file, encoding)
    except InputError:
        return True
    return False


def _is_a_copy(file: Path, kept: Path, encoding: str | None) -> bool:
    """A file whose words we cannot get, such as a scan, is what its twin was made from."""
    opening = _words_in(file, encoding)[:OPENING_WORDS]
    if not opening:
        return True
    length = min(RUN_LENGTH, len(opening))
    own, others = _runs(opening, length), _runs(_words_in(kept, encoding), length)
    return len(own & others) > SHARE_OF_A_COPY * len(own)


def _runs(tokens: list[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(tokens[at : at + length]) for at in range(len(tokens) - length + 1)}


def _words_in(file: Path, encoding: str | None) -> list[str]:
    suffix = uncompressed(file).suffix.lower()
    if suffix in _OPAQUE:
        return []
    if suffix in _PLAIN:
        return words(read_text(file, encoding))
    if suffix == ".pdf":
        return words(_text_of_pdf(file))
    paper = papers.read_paper(file, read_bytes(file), Repairs(), "en", encoding)
    return words(" ".join(text for text in paper.sentences if text != paper.title) or paper.title)


def _text_of_pdf(file: Path) -> str:
    """As it is drawn, which is many times faster than reading the paper."""
    import pypdfium2

    try:
        with closing(pypdfium2.PdfDocument(read_bytes(file))) as document:
            return " ".join(page.get_textpage().get_text_range() for page in document)
    except (pypdfium2.PdfiumError, UnicodeError):
        return ""
