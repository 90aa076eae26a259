"""Where a study's corpus comes from."""

import csv
import unicodedata
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from sumlab.clscisumm.measures import SUMMARY_WORDS
from sumlab.core.budget import Budget
from sumlab.core.documents import Example
from sumlab.core.errors import InputError
from sumlab.core.hashing import content_hash, digest, files_under
from sumlab.core.plugins.code_hash import code_hash
from sumlab.core.plugins.registry import plugin_class, plugin_file, plugin_names
from sumlab.core.plugins.users_code import running
from sumlab.corpora import Corpus
from sumlab.corpora.preparing.fetch import LocalCopy
from sumlab.workflow.config import CorpusConfig, load_config, states_language


class CorpusSource:
    def __init__(self, overlay: Mapping[str, Any], of: str = "") -> None:
        """`of` is the corpus's place in a config of several."""
        asked, where = load_config(overlay, where=of or "config"), of or "config.corpus"
        section, mirror = asked.corpus, asked.mirror
        path = Path(section.path).expanduser() if section.path else None
        if path and not path.exists():
            raise InputError(f"{where}.path: {path}: no such file or folder")
        _check_hub(section, where)
        if section.hub and (clone := Path(section.hub).expanduser()).is_dir():
            path = clone
        self.format = "hub" if section.hub else section.format or _format_of(path)
        try:
            self.corpus: Corpus = plugin_class("corpora", self.format)()
        except InputError as error:
            raise InputError(f"{where}.format: {error}") from None
        with running(f"{where}.format", self.format):
            self.declaration = self.corpus.declare()
        for key in ("columns", "summary_lists", "encoding", "citances"):
            is_of_tables = self.format == "hub" and key in ("columns", "summary_lists")
            is_a_users = self.format == "own" or self.format.endswith(".py")
            if getattr(section, key) and not (is_a_users or is_of_tables):
                raise InputError(f"{where}.{key}: cannot apply to the format '{self.format}'")
        download = self.declaration.download
        self.copy = LocalCopy(download, str(path) if path else mirror) if download else None
        self.downloads = [str(self.copy.path)] if self.copy and not self.copy.is_in_mirror else []
        if self.copy:
            path = self.copy.path
        elif self.declaration.needs_path and path is None:
            raise InputError(f"{where}.path: the format '{self.format}' needs a path")
        self.path = path
        # The corpus's usual protocol lies under the user's settings.
        self.config = load_config(self.declaration.usual, overlay, where=of or "config")
        self.settings: dict[str, Any] = self.config.corpus.model_dump(exclude={"shareable"}) | {
            "sentence_breaks": self.config.scoring.sentence_breaks,
            "format": self.format,
            "path": path and str(path),
            "code": code_hash(plugin_file("corpora", self.format)),
        }
        if not download and not states_language(self.declaration.usual, overlay):
            self.settings["assumes_english"] = True
        if download and download.sha256:
            self.settings["is_own_copy"] = bool(section.path)

    @property
    def name(self) -> str:
        section, stem = self.config.corpus, Path(self.format).stem
        if self.path and self.declaration.named_after_path:
            stem = self.path.resolve().stem
        if section.hub:
            stem = f"{(self.path or Path(section.hub)).resolve().name} {section.config or ''}"
        return _folder_name(stem)

    @cached_property
    def megabytes(self) -> float:
        """Of a user's corpus. The rules' own requests cover the built-in ones."""
        if self.path is None or self.downloads:
            return 0
        return sum(file.stat().st_size for file in files_under(self.path)) / 1e6

    @property
    def must_fetch(self) -> bool:
        return bool(self.copy and self.copy.must_fetch)

    def brings(self, file: str) -> bool:
        """Whether a file comes with the download, so that it may not be there yet."""
        return any(Path(file).is_relative_to(folder) for folder in self.downloads)

    def read(self) -> list[Example]:
        """Outside a study."""
        from sumlab.corpora.preparing.read import read_corpus

        if self.copy:
            self.copy.fetch()
        with running("reading", self.format):
            contents = read_corpus(self.corpus, self.settings, self.config.language)
        if self.format in ("own", "hub"):  # a built-in corpus's repairs are known, and many
            contents.repairs.warn()
        return list(contents.examples)

    def record(self) -> dict[str, Any]:
        """What the report says of the corpus."""
        declared, published = self.declaration, []
        # A slice, or documents without their abstracts, compare with no published figure.
        if declared.published and self.config.corpus.abstract and not self.config.corpus.limit:
            with declared.published.open(encoding="utf-8") as file:
                published = [row | {"value": float(row["value"])} for row in csv.DictReader(file)]
        if self.config.budget != Budget(SUMMARY_WORDS):
            published = [row for row in published if row["task"] != "summarization"]
        shareable = self.config.corpus.shareable
        return {
            "shareable": declared.shareable if shareable is None else shareable,
            "format": self.format,
            "citation": declared.citation,
            "licence": declared.licence,
            "note": declared.note,
            "published": published,
        }

    @cached_property
    def content(self) -> str:
        """A hash of a user's corpus. A download is a rule's input, and is checked as one."""
        return "" if self.path is None or self.downloads else content_hash(self.path)


def _check_hub(section: CorpusConfig, where: str) -> None:
    if section.hub and (section.path or section.format not in (None, "hub")):
        raise InputError(f"{where}: set `hub`, or a path or a format, and not both")
    for key in () if section.hub else ("config", "revision"):
        if getattr(section, key):
            raise InputError(f"{where}.{key}: cannot apply without `hub`")
    if section.format == "hub" and not section.hub:
        raise InputError(f"{where}.hub: name a data set on the hub, or a clone's folder")


def _format_of(path: Path | None) -> str:
    return max(
        plugin_names("corpora"), key=lambda name: plugin_class("corpora", name)().claim(path)
    )


def _folder_name(stem: str) -> str:
    """Letters of any script stay, so that two files do not share a study."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c in "_.+-" else " " for c in stem)
    name = "-".join(kept.split()).strip("-._+")
    return name or f"own-{digest(stem)[:6]}"
