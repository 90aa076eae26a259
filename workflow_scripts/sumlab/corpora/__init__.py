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
    """A git repository at one commit. A mirror may hold it as a folder or as an archive.

    Parameters
    ----------
    name : str
        The name of its folder under resources/, and in a mirror.
    url, commit : str
        Where it is cloned from, and the full hash of the commit.
    landmark : str
        A glob that matches something in the repository, to tell it from other folders.
    paths : list of str
        What is checked out, as git's sparse-checkout patterns.
    checked, sha256 : str, optional
        A glob of files, and the hash that they must have together, in the order of their paths.

    Examples
    --------
    >>> import sumlab
    >>> url = "https://example.org/news.git"
    >>> news = sumlab.Download(name="news", url=url, commit="0" * 40, landmark="data/*.jsonl")
    >>> sumlab.CorpusDeclaration(download=news).download.paths
    ('/*',)
    """

    name: str
    url: str
    commit: str
    landmark: str
    paths: Sequence[str] = ("/*",)
    checked: str = ""
    sha256: str = ""


@dataclass(frozen=True, kw_only=True)
class CorpusDeclaration:
    """Where a corpus comes from, and how it may be used. A corpus's `declare` returns one.

    Parameters
    ----------
    citation, licence, note : str
        For the report. The note says what a reader of its figures should know.
    shareable : bool
        Whether its licence lets a report and a bundle hold its texts.
    download : Download, optional
        Where it is fetched from. Its folder is then `reading.path`.
    needs_path : bool
        Whether a config must give its `path`.
    usual : dict
        Config that applies unless the study sets it, such as {"language": "de", "words": 50}.
    queries_from_references : bool
        Whether a system that reads a query has seen part of the answer, and is ranked apart.
    published : Path, optional
        A CSV file of figures from papers.
    environment, threads
        For the job that reads it.
    named_after_path : bool
        Whether it is a layout for users' corpora, rather than one corpus.
    has_sentences : bool
        Whether its sentences are split already, so that the signature names no splitter.
    cuts_references : bool
        Whether its reader puts references in lines, as `sentence_breaks` says.
    has_topics : bool
        Whether predictions can be written in the shared task's format.
    official_gold : str
        The subfolder that holds the test gold in that format.

    Examples
    --------
    >>> import sumlab
    >>> sumlab.CorpusDeclaration(licence="CC0", needs_path=True, usual={"words": 15}).shareable
    True
    """

    citation: str = ""
    licence: str = ""
    shareable: bool = True
    note: str = ""
    download: Download | None = None
    needs_path: bool = False
    usual: Mapping[str, Any] = field(default_factory=dict)
    queries_from_references: bool = False
    published: Path | None = None
    environment: str = "corpus"
    threads: int = 1
    named_after_path: bool = False
    has_sentences: bool = False
    cuts_references: bool = False
    has_topics: bool = False
    official_gold: str = ""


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
    finds_citances: bool = False
    # For a data set on the hub. Its reader puts the commit that it read in place of the revision.
    config: str = ""
    revision: str = ""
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
            self.columns,
            self.language,
            self.summary_lists,
            self.sentence_breaks,
            self.encoding,
            self.finds_citances,
        )

    def sentences(self, text: str) -> list[str]:
        from sumlab.text.sentences import split_sentences

        return split_sentences(text, self.language)


class Corpus:
    """The base class for reading a corpus in a layout that sumlab does not know. Define `read`.

    Save the class in a Python file, and name that file as the `format` in a config or in
    `read_corpus`.

    Examples
    --------
    >>> import pathlib, sumlab
    >>> _ = pathlib.Path("piped.py").write_text('''
    ... from sumlab import Corpus, Document, Example, Reference
    ... class Piped(Corpus):
    ...     def read(self, reading):
    ...         for line in reading.path.read_text("utf-8").splitlines():
    ...             name, text, gist = line.split("|")
    ...             document = Document(name, reading.sentences(text))
    ...             yield Example(document, references=[Reference(gist)], split="test")
    ... ''')
    >>> _ = pathlib.Path("news.psv").write_text("a|It rained. We left.|Rain.")
    >>> sumlab.read_corpus("news.psv", format="piped.py")[0].document.sentences
    ['It rained.', 'We left.']
    """

    def declare(self) -> CorpusDeclaration:
        """Its credit, its licence, where it is fetched from, and its usual settings."""
        return CorpusDeclaration()

    def read(self, reading: Reading) -> Iterable[Example]:
        """An example for each document. Those whose `split` is "" are split by a hash of their ids.

        `reading` has the corpus's `path` and `language`, a `limit` at which reading a split may
        stop, and `sentences(text)`, which splits a text.
        """
        raise NotImplementedError

    def read_test_gold(self, reading: Reading) -> Iterable[Example]:
        """With `official_gold`: the test documents again, now with the gold that `read` omits."""
        raise NotImplementedError

    def claim(self, path: Path | None) -> int:
        """Where the config names no format, the built-in corpus with the highest claim is read."""
        return 0
