"""What methods see of a corpus, and what they give back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from sumlab.core.fields import Fields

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
    """A citance, or any other text to be linked to a document's sentences.

    Parameters
    ----------
    id : str
        Unique among its document's queries.
    text : str
        The citing sentence, or the question.
    citing_id, marker, number : str, optional
        For a citance: the citing paper, the printed citation, and its number in the corpus.
    source_text : str, optional
        The text before it was cleaned. Submissions to the shared task repeat it.

    Examples
    --------
    >>> import sumlab
    >>> query = sumlab.Query("c1", "Doe (2001) tags words.", marker="Doe (2001)")
    >>> sumlab.link(sumlab.Document("p", ["We parse.", "We tag."], queries=[query]))[0].query_id
    'c1'
    """

    id: str
    text: str
    citing_id: str = ""
    marker: str = ""
    number: str = ""
    source_text: str = ""


class Aside(NamedTuple):
    """Text that stands beside a paper's sentences. It is evidence for a claim, but no summarizer
    picks it."""

    kind: str  # heading, caption, row (of a table), formula or note
    text: str


@dataclass
class Document:
    """A text as a list of sentences. It is all that a method sees: the gold is in an `Example`.

    Parameters
    ----------
    id : str
        Unique in its corpus.
    sentences : list of str
        Everything else refers to them by their positions, from 0.
    title : str, optional
        The document's title.
    sids, sections, kinds, sources : list, optional
        For each sentence: its id in the corpus, its section's heading, whether it is of the
        "title", the "abstract" or the "body", and its source's number. Empty lists are filled in.
    queries : list of Query, optional
        Its citances, which linkers link to its sentences.
    query : str, optional
        What its summary must answer. Linkers get it as the one `Query`.
    group : str, optional
        Documents of a group share a split and a fold, and are drawn together for an interval.
    asides : list, optional
        Headings, captions, rows of tables, formulas and notes, each with a `kind` and a `text`.

    Examples
    --------
    >>> import sumlab
    >>> paper = sumlab.Document("p", ["We tag.", "Tags help."], kinds=["abstract", "body"])
    >>> paper.abstract, paper.text([1])
    ([0], 'Tags help.')
    """

    id: str
    sentences: list[str]
    title: str = ""
    sids: list[str] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    query: str = ""
    sources: list[int] = field(default_factory=list)
    group: str = ""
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
        """The positions of the abstract's sentences."""
        return [position for position, kind in enumerate(self.kinds) if kind == "abstract"]

    def part(self, positions: Sequence[int]) -> Document:
        """With only these sentences."""
        lists = ("sentences", "sids", "sections", "kinds", "sources")
        kept: Any = {name: [getattr(self, name)[k] for k in positions] for name in lists}
        return replace(self, **kept)

    def text(self, positions: tuple[int, ...] | list[int]) -> str:
        """These sentences, one a line."""
        return "\n".join(self.sentences[position] for position in positions)


@dataclass(frozen=True)
class Link:
    """The sentences that a query points to, by an annotator or by a system.

    Parameters
    ----------
    query_id : str
        The id of one of the document's queries.
    sentences : tuple of int
        Their positions, from 0.
    facets : tuple of str, optional
        What the paper is cited for, such as "method".
    annotator : str, optional
        Who made the link. A system's link has none.
    scores : tuple of float, optional
        A linker's score for every sentence of the document.
    fallback : bool
        Whether the classifier gave no facet, so that the most common one stands in.

    Examples
    --------
    >>> import sumlab
    >>> paper = sumlab.Document("p", ["We parse.", "We tag."], queries=[sumlab.Query("q", "Tags.")])
    >>> example = sumlab.Example(paper, links=[sumlab.Link("q", (1,), ("method",))])
    >>> [(query, link.sentences) for query, link in example.spans()]
    [(0, (1,))]
    """

    query_id: str
    sentences: tuple[int, ...]
    facets: tuple[str, ...] = ()
    annotator: str = ""
    scores: tuple[float, ...] = ()
    fallback: bool = False


@dataclass(frozen=True)
class Reference:
    """A summary that systems' summaries are scored against.

    Parameters
    ----------
    text : str
        It may be running text, which is then cut into sentences.
    kind : str
        Each kind gets its own table. "human" is the main one, and the only one outside a study.
    annotator : str, optional
        Who wrote it.
    is_in_lines : bool
        Whether it has one sentence a line already, so that scoring does not cut it again.

    Examples
    --------
    >>> import sumlab
    >>> example = sumlab.Example(sumlab.Document("d", []), references=[sumlab.Reference("Rain.")])
    >>> sumlab.rouge("Rain.", example)["rouge1"]["f1"]
    1.0
    """

    text: str
    kind: str = "human"
    annotator: str = ""
    is_in_lines: bool = field(default=False, compare=False, repr=False)


@dataclass
class Example:
    """A document with its gold. `read_corpus` gives these, and a method's `fit` learns from them.

    Parameters
    ----------
    document : Document
        The text.
    links : list of Link, optional
        The sentences that annotators found for the document's queries.
    references : list of Reference, optional
        Its reference summaries.
    split : {"train", "validation", "test", "unlabelled", "extra"}
        A corpus's reader may give "" to have sumlab choose.
    fields : dict, optional
        The record's other columns, such as its genre. Metrics get them, and no method does.

    Examples
    --------
    >>> import sumlab
    >>> document = sumlab.Document("d", ["It rained.", "We left."])
    >>> sumlab.Example(document, references=[sumlab.Reference("We left.")]).summaries()
    ['We left.']
    """

    document: Document
    links: list[Link] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    split: str = "train"
    fields: Mapping[str, Any] = field(default_factory=Fields)

    def __post_init__(self) -> None:
        if not isinstance(self.fields, Fields):
            self.fields = Fields(self.fields)

    def spans(self) -> Iterator[tuple[int, Link]]:
        """Each gold link that has sentences and a known query, with that query's index."""
        index = {query.id: row for row, query in enumerate(self.document.queries)}
        for link in self.links:
            if link.sentences and link.query_id in index:
                yield index[link.query_id], link

    def summaries(self, kind: str = "human") -> list[str]:
        """The texts of its references of this kind."""
        return [reference.text for reference in self.references if reference.kind == kind]


@dataclass(frozen=True)
class Summary:
    """What a summarizer made of a document. `compare`, `rouge` and `check` take it as a text.

    Attributes
    ----------
    text : str
        One sentence a line.
    sentences : tuple of int
        The positions of an extract's sentences, from 0. A written summary has none.
    scores : tuple of float
        The method's score for every sentence of the document, if it ranks them.
    parts : dict
        For a structured summary, the positions under each heading. Its text has no headings.

    Examples
    --------
    >>> import sumlab
    >>> sumlab.summarize("It rained. We left.", "lead", sentences=1)
    Summary(text='It rained.', sentences=(0,))
    """

    text: str
    sentences: tuple[int, ...]
    scores: tuple[float, ...] = field(default=(), compare=False, repr=False)
    parts: dict[str, tuple[int, ...]] = field(default_factory=dict, compare=False, repr=False)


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
