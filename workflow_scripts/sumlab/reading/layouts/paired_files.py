"""Which files of a folder are the summaries of which others. Each layout is one function."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sumlab.core.errors import InputError, listed
from sumlab.reading.columns import matching
from sumlab.reading.delimited import plain_name
from sumlab.reading.files import uncompressed
from sumlab.reading.papers import paper_id
from sumlab.reading.splits import SPLITS, split_in_name

SUMMARY_FILE = re.compile(r"(.+)[._-]summary\d*\.txt", re.IGNORECASE)
_SUMMARIES = r"(summar(y|ies)|abstracts?|targets?|ref(erence)?s?|highlights|gold)[ .-]?\d*"
# What a folder or a file is called, where `columns` does not say.
_USUAL = {
    "text": re.compile(r"((full ?)?text|doc(ument)?|article|source|body|paper|input)s?"),
    "summaries": re.compile(rf"((gold|human|ref(erence)?|target|manual|true)[ -])?{_SUMMARIES}"),
}
# `bart_summaries` may hold references, or a system's outputs.
_SOMEONES_SUMMARIES = re.compile(rf"(.+[ .-])?{_SUMMARIES}")
_NUMBER = re.compile(r"[ ._-]?\d+$")
_OPTION = "`columns: {text: NAME, summaries: NAME}`, or --column"


@dataclass
class DocumentFiles:
    """A document's id, and the files that hold its summaries."""

    id: str
    summaries: list[Path] = field(default_factory=list)
    roles: list[str] = field(default_factory=list)  # the names that told one from the other


class FileInParallelFolder(NamedTuple):
    """A file in one of several parallel folders."""

    path: Path
    role: str  # that folder's name
    context: tuple[str, ...]  # the other folders on its way, such as a split's


@dataclass
class FilePairing:
    """Finds which files in a folder are documents, and which are their summaries."""

    root: Path
    columns: Mapping[str, Sequence[str]]  # only those that the user named

    def documents(
        self, files: Sequence[Path], summary_files: Sequence[Path]
    ) -> dict[Path, DocumentFiles]:
        """Where files are paired by name, those of another name are no documents."""
        found = self._folder_for_each(files) or self._parallel_folders(files)
        if not (found and self.columns):
            taken = {summary for paired in found.values() for summary in paired.summaries}
            alone = (file for file in files if file not in found and file not in taken)
            found |= {file: DocumentFiles(paper_id(file)) for file in alone}
        by_name = {file.with_name(paper_id(file)): paired for file, paired in found.items()}
        for file in summary_files:
            match = SUMMARY_FILE.fullmatch(uncompressed(file).name)
            if not match or file.with_name(match[1]) not in by_name:
                raise InputError(f"{file}: no text file of that name lies beside this summary")
            by_name[file.with_name(match[1])].summaries.append(file)
        return found

    def is_named(self, file: Path) -> bool:
        """Whether it lies in a folder that the user named, which is read whatever its suffixes."""
        return any(self._is(role, name) for role in self.columns for name in self._folders(file))

    def may_need(self, file: Path) -> bool:
        """A user who names columns has said where the texts are."""
        names, roles = (paper_id(file), *self._folders(file)), {"text", *self.columns}
        return not self.columns or any(self._is(role, name) for role in roles for name in names)

    def _is(self, role: str, name: str) -> bool:
        name = plain_name(name)
        if role in self.columns:
            return bool(matching(self.columns[role], [name]))
        is_another = any(matching(patterns, [name]) for patterns in self.columns.values())
        return not is_another and bool(_USUAL[role].fullmatch(name))

    def _folders(self, file: Path) -> tuple[str, ...]:
        return file.relative_to(self.root).parts[:-1]

    def _check_one_kind_of_summaries(self, where: Path, names: Iterable[str]) -> None:
        """`summary1` and `summary2` are one kind, but `summary` and `bart_summary` are two."""
        if "summaries" in self.columns:
            return
        kinds = {
            _NUMBER.sub("", plain_name(name)): name
            for name in names
            if _SOMEONES_SUMMARIES.fullmatch(plain_name(name)) and not self._is("text", name)
        }
        found = list(kinds.values())
        if len(found) > 1:
            problem = f"the references could be in {' or '.join(map(repr, found[:5]))}"
        elif found and not self._is("summaries", found[0]):
            problem = f"'{found[0]}' could hold the references, or a system's outputs"
        else:
            return
        raise InputError(f"{where}: {problem}; name the references with {_OPTION}")

    def _folder_for_each(self, files: Sequence[Path]) -> dict[Path, DocumentFiles]:
        """`a/text.txt` with `a/abstract.txt`."""
        texts = [file for file in files if self._is("text", paper_id(file))]
        siblings: dict[Path, list[Path]] = {}
        for file in files:
            siblings.setdefault(file.parent, []).append(file)
        found: dict[Path, DocumentFiles] = {}
        for file in (file for file in texts if file.parent != self.root):
            folder = file.parent
            self._check_one_kind_of_summaries(folder, map(paper_id, siblings[folder]))
            beside = [each for each in siblings[folder] if self._is("summaries", paper_id(each))]
            if folder.name.lower() in SPLITS and beside:
                raise InputError(
                    f"{file}: one document, or one on each line? Give each document a folder, "
                    f"or name the files {folder.name}.source and {folder.name}.target"
                )
            if beside or len(texts) > 1:
                roles = [plain_name(paper_id(each)) for each in (file, *beside)]
                found[file] = DocumentFiles(folder.name, beside, roles)
        return found

    def _parallel_folders(self, files: Sequence[Path]) -> dict[Path, DocumentFiles]:
        """`docs/a.txt` with `summaries/a.txt`, `summaries/a.1.txt` or `summaries/a/1.txt`."""
        folders = dict.fromkeys(name for file in files for name in self._folders(file))
        if len(folders) > 1:
            self._check_one_kind_of_summaries(self.root, folders)
        summaries = list(self._filed_under("summaries", files))
        taken = {summary.path for summary in summaries}
        others = [file for file in files if file not in taken]
        documents = list(self._filed_under("text", others))
        if not self.columns:
            self._check_no_parallel_twins(others, among_summaries=bool(summaries))
        if not documents or (not self.columns and len(documents) < len(others)):
            documents = list(self._in_any_folder(others, summaries))
        by_name: dict[str, list[FileInParallelFolder]] = {}
        for document in documents:
            by_name.setdefault(_document_name(document.path), []).append(document)
        found = {
            document.path: DocumentFiles(
                _document_name(document.path), [], [plain_name(document.role)]
            )
            for document in documents
        }
        orphans = []
        for summary in summaries:
            if document_path := _document_of(summary, by_name):
                found[document_path].summaries.append(summary.path)
                found[document_path].roles.append(plain_name(summary.role))
            else:
                orphans.append(summary.path)
        is_paired = len(orphans) < len(summaries)
        if orphans and (is_paired or "summaries" in self.columns):
            raise InputError(f"{orphans[0]}: no document of that name lies in a parallel folder")
        return self._with_distinct_ids(found) if is_paired or "text" in self.columns else {}

    def _filed_under(self, role: str, files: Iterable[Path]) -> Iterator[FileInParallelFolder]:
        for file in files:
            folders = self._folders(file)
            places = [at for at, name in enumerate(folders) if self._is(role, name)]
            if places:
                yield _filed(file, folders, places[0])

    def _in_any_folder(
        self, files: Iterable[Path], summaries: Sequence[FileInParallelFolder]
    ) -> Iterator[FileInParallelFolder]:
        """The documents' folder may have any name, if it lies level with the summaries'."""
        if "text" in self.columns or not summaries:
            return
        level = self._folders(summaries[0].path).index(summaries[0].role)
        for file in files:
            if len(folders := self._folders(file)) > level:
                yield _filed(file, folders, level)

    def _check_no_parallel_twins(self, files: Sequence[Path], among_summaries: bool) -> None:
        """Sibling folders with files of one name, where nothing says that they are topics."""
        twins: dict[tuple[str, ...], list[str]] = {}
        for file in files:
            folders = self._folders(file)
            for at, name in enumerate(folders[:1] if among_summaries else folders):
                key = (*folders[:at], "*", *folders[at + 1 :], paper_id(file))
                twins.setdefault(key, []).append(name)
        for key, names in twins.items():
            has_a_text_folder = any(self._is("text", name) for name in names)
            is_suspect = has_a_text_folder or not among_summaries
            if len(names) > 1 and is_suspect and not any(map(split_in_name, names)):
                raise InputError(
                    f"{self.root}: the folders {listed(names)} each have '{key[-1]}'. Name the "
                    f"documents' and the references' with {_OPTION}; or, if all hold documents, "
                    "give the files distinct names"
                )

    def _with_distinct_ids(self, found: dict[Path, DocumentFiles]) -> dict[Path, DocumentFiles]:
        """As for `sport/001.txt` and `tech/001.txt`."""
        if max(Counter(paired.id for paired in found.values()).values(), default=1) > 1:
            for file, paired in found.items():
                kept = [n for n in self._folders(file) if plain_name(n) not in paired.roles]
                paired.id = "-".join([*kept, paired.id])
        return found


def _filed(file: Path, folders: tuple[str, ...], at: int) -> FileInParallelFolder:
    return FileInParallelFolder(file, folders[at], (*folders[:at], *folders[at + 1 :]))


def _document_name(file: Path) -> str:
    """`a.txt.data` is `a`."""
    return re.sub(r"\.txt$", "", paper_id(file), flags=re.IGNORECASE)


def _document_of(
    summary: FileInParallelFolder, documents: Mapping[str, Sequence[FileInParallelFolder]]
) -> Path | None:
    """The one that has the summary's name, or its folder's, and lies in the same other folders."""
    name = _document_name(summary.path)
    unnumbered = re.sub(r"[._-](\d+|[A-Za-z])$", "", name)
    for each in dict.fromkeys([name, unnumbered, *summary.context[-1:]]):
        found = [d for d in documents.get(each, ()) if set(d.context) <= set(summary.context)]
        if len(found) > 1:
            raise InputError(
                f"{summary.path}: its document could be {found[0].path} or {found[1].path}; name "
                f"the documents' folder with {_OPTION}"
            )
        if found:
            return found[0].path
    return None
