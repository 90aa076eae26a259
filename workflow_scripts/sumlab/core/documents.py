"""What methods see of a corpus, and what they give back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import numpy as np

Array: TypeAlias = "np.ndarray[Any, Any]"
# A model has named parts: arrays, LightGBM or XGBoost boosters, torch state dicts, scikit-learn
# estimators, or anything that JSON holds.
Model: TypeAlias = dict[str, Any]
QUERY_ID = "query"
CELL_BREAK = " | "  # between the cells in a row of a table


@dataclass(frozen=True)
class Query:
    """A citance, or any other text to be linked to a document's sentences."""

    id: str
    text: str
    citing_id: str = ""
    marker: str = ""
    number: str = ""
    source_text: str = ""  # before cleaning; submissions repeat it


class Aside(NamedTuple):
    """Text that stands beside a paper's sentences. It is evidence for a claim, but no summarizer
    picks it."""

    kind: str  # heading, caption, row (of a table), formula or note
    text: str


@dataclass
class Document:
    """`sids`, `sections`, `kinds` and `sources` run parallel to `sentences`, and are filled in when
    left empty."""

    id: str
    sentences: list[str]
    title: str = ""
    sids: list[str] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)  # title, abstract or body
    queries: list[Query] = field(default_factory=list)
    query: str = ""  # what its summary must answer; linkers get it as its one Query
    sources: list[int] = field(default_factory=list)  # numbered from 0
    group: str = ""  # those of a group share a split, a fold and a draw; none means its own
    asides: list[Aside] = field(default_factory=list)

    def __post_init__(self) -> None:
        count = len(self.sentences)
        self.sids = self.sids or [str(position) for position in range(count)]
        self.sections = self.sections or [""] * count
        self.kinds = self.kinds or ["body"] * count
        self.sources = self.sources or [0] * count
        if self.query and not self.queries:
            self.queries = [Query(QUERY_ID, self.query)]

    @property
    def has_citances(self) -> bool:
        return any(query.text != self.query for query in self.queries)

    @property
    def abstract(self) -> list[int]:
        return [position for position, kind in enumerate(self.kinds) if kind == "abstract"]

    def part(self, positions: Sequence[int]) -> Document:
        """With only these sentences."""
        lists = ("sentences", "sids", "sections", "kinds", "sources")
        kept: Any = {name: [getattr(self, name)[k] for k in positions] for name in lists}
        return replace(self, **kept)

    def text(self, positions: tuple[int, ...] | list[int]) -> str:
        return "\n".join(self.sentences[position] for position in positions)


@dataclass(frozen=True)
class Link:
    """The sentences that a query points to, by an annotator or (annotator "") by a system."""

    query_id: str
    sentences: tuple[int, ...]
    facets: tuple[str, ...] = ()
    annotator: str = ""
    scores: tuple[float, ...] = ()  # a linker's score for every sentence
    fallback: bool = False  # the classifier gave no facet, so the most common one stands in


@dataclass(frozen=True)
class Reference:
    text: str
    kind: str = "human"
    annotator: str = ""
    # A reader has put one sentence on each line, so scoring does not cut the text again.
    is_in_lines: bool = field(default=False, compare=False, repr=False)


@dataclass
class Example:
    """A document with its gold."""

    document: Document
    links: list[Link] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    split: str = "train"  # train, validation, test, unlabelled or extra

    def spans(self) -> Iterator[tuple[int, Link]]:
        """Each gold link that has sentences and a known query, with that query's index."""
        index = {query.id: row for row, query in enumerate(self.document.queries)}
        for link in self.links:
            if link.sentences and link.query_id in index:
                yield index[link.query_id], link

    def summaries(self, kind: str = "human") -> list[str]:
        return [reference.text for reference in self.references if reference.kind == kind]


@dataclass(frozen=True)
class Summary:
    text: str  # one sentence a line
    sentences: tuple[int, ...]
    # A ranker's score for every sentence.
    scores: tuple[float, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Equation:
    """A sentence's chance of being in the topline is scale * formula + offset."""

    name: str
    formula: str
    scale: float
    offset: float


def groups_of(documents: Iterable[Document]) -> dict[str, str]:
    """By id, for those that have one."""
    return {document.id: document.group for document in documents if document.group}


class Listing(NamedTuple):
    """The ids of a corpus's documents, in its own order."""

    dev: Sequence[str] = ()
    test: Sequence[str] = ()
    unlabelled: Sequence[str] = ()
    others: Sequence[str] = ()
    is_numbered: bool = False  # its records had no ids, so they go by their rows


class RowNumber(str):
    """The id of a record that has none: its row, perhaps after its file's name."""


def are_row_numbers(ids: Iterable[str]) -> bool:
    return any(isinstance(name, RowNumber) and name.isdigit() for name in ids)


class Case(NamedTuple):
    """A newline separates sentences, which matters to ROUGE-L alone."""

    id: str
    candidate: str
    references: Sequence[str]
