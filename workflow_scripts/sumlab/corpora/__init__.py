"""Corpora. Each file here is one corpus, or one way of laying out a user's own.

The Snakefile imports each of them, so a corpus's file imports nothing heavy at its top.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sumlab.core.documents import Example
from sumlab.reading.contents import Repairs

if TYPE_CHECKING:
    from sumlab.reading.record_reader import RecordReader

Item = TypeVar("Item")


@dataclass(frozen=True, kw_only=True)
class Download:
    """A git repository at one commit. A mirror may hold it as a folder or as an archive."""

    name: str
    url: str
    commit: str
    landmark: str  # a glob that matches something in the repository, to tell it from other folders
    paths: Sequence[str] = ("/*",)  # what is checked out, as git's sparse-checkout patterns
    checked: str = ""  # a glob of the files that `sha256` is of, in the order of their paths
    sha256: str = ""


@dataclass(frozen=True, kw_only=True)
class CorpusDeclaration:
    citation: str = ""
    licence: str = ""
    shareable: bool = True  # its licence lets a bundle hold its texts
    note: str = ""  # for the report: what a reader of its figures should know
    download: Download | None = None
    needs_path: bool = False
    usual: Mapping[str, Any] = field(default_factory=dict)  # config that applies unless it is set
    queries_from_references: bool = False  # whoever reads a query has then seen the answer
    published: Path | None = None  # a CSV file of figures from papers
    environment: str = "corpus"
    threads: int = 1
    named_after_path: bool = False  # a layout for users' corpora, rather than one corpus
    has_sentences: bool = False  # they are split already, so the signature names no splitter
    cuts_references: bool = False  # its reader puts them in lines, as `sentence_breaks` says
    has_topics: bool = False  # predictions can be written in the shared task's format
    official_gold: str = ""  # the subfolder that holds the test gold in that format


@dataclass
class Reading:
    """What a corpus is asked to read, and where it puts what is not an example."""

    path: Path
    repairs: Repairs
    language: str = "en"
    limit: int | None = None  # no more documents of a split are kept, so reading may stop there
    columns: Mapping[str, Any] = field(default_factory=dict)
    workers: int = 1
    summary_lists: str | None = None
    sentence_breaks: str = "detect"
    encoding: str | None = None  # None means UTF-8
    background: dict[str, str] = field(default_factory=dict)  # unlabelled text, for word vectors
    stopwords: frozenset[str] = frozenset()  # the list that the corpus's own scorer uses
    skipped: Counter[str] = field(default_factory=Counter)  # by split, past the limit

    def within_limit(self, items: Sequence[Item], split: str) -> Sequence[Item]:
        """For a reader that can stop early."""
        kept = items[: self.limit]
        self.skipped[split] += len(items) - len(kept)
        return kept

    def record_reader(self) -> "RecordReader":
        from sumlab.reading.record_reader import RecordReader

        return RecordReader(
            self.columns, self.language, self.summary_lists, self.sentence_breaks, self.encoding
        )

    def sentences(self, text: str) -> list[str]:
        from sumlab.text.sentences import split_sentences

        return split_sentences(text, self.language)


class Corpus:
    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration()

    def read(self, reading: Reading) -> Iterable[Example]:
        """Examples whose `split` is "" are split by a hash of their ids."""
        raise NotImplementedError

    def read_test_gold(self, reading: Reading) -> Iterable[Example]:
        """With `official_gold`: the test documents again, now with the gold that `read` omits."""
        raise NotImplementedError

    def claim(self, path: Path | None) -> int:
        """Where the config names no format, the built-in corpus with the highest claim is read."""
        return 0
