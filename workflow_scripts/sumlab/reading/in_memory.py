"""Texts that a user has in Python: in lists, maps, series, data frames or sumlab's own classes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from sumlab.core.documents import Document, Example, Link, Listing, Query, Reference, Summary
from sumlab.core.errors import InputError, wrong_type
from sumlab.reading.contents import check_length
from sumlab.reading.frames import is_frame
from sumlab.reading.ids import as_id
from sumlab.reading.indexes import has_ids, is_series
from sumlab.reading.outputs import check_ids
from sumlab.text.sentence_marks import document_in_lines

Items = list[Any] | dict[str, Any]  # in order, or by id


def items_in(given: Any, what: str, expected: str) -> Items:
    if isinstance(given, Mapping) or (is_series(given) and has_ids(given)):
        by_id = {as_id(name, what): item for name, item in given.items()}
        if len(by_id) < len(given):
            raise InputError(f"{what}: an id is used twice")
        return by_id
    return list_of(given, what, expected)


def list_of(given: Any, what: str, expected: str, kind: Any = object) -> list[Any]:
    """The items of anything that has an order. Each must be of this `kind`."""
    has_no_order = isinstance(given, set | frozenset | Mapping)
    is_one_value = isinstance(given, str | bytes) or getattr(given, "ndim", None) == 0
    if has_no_order or is_one_value or is_frame(given) or not isinstance(given, Iterable):
        raise wrong_type(what, expected, given)
    items = given.to_pylist() if hasattr(given, "to_pylist") else list(given)  # Arrow's arrays
    for item in items:
        if not isinstance(item, kind):
            raise wrong_type(what, expected, item)
    return items


def is_missing(item: object) -> bool:
    """None, or one of pandas's missing values."""
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or type(item).__name__ == "NAType"


@dataclass(frozen=True)
class OutputsInMemory:
    """One system's summaries. It answers as an `OutputsFile` does."""

    where: str
    given: list[str | Summary] | dict[str, str | Summary]  # in the documents' order, or by id

    def summaries(self, corpus: Listing) -> dict[str, str]:
        items = self.items(corpus).items()
        return {name: item.text if isinstance(item, Summary) else item for name, item in items}

    def items(self, corpus: Listing) -> dict[str, str | Summary]:
        if isinstance(self.given, list):
            if len(self.given) != len(corpus.test):
                raise InputError(
                    f"{self.where}: has {len(self.given)} summaries, but there are "
                    f"{len(corpus.test)} documents"
                )
            return dict(zip(corpus.test, self.given, strict=True))
        if corpus.is_numbered:
            raise InputError(
                f"{self.where}: has ids, but the references have none; give them the same ids, or "
                "give the summaries as a list in their order"
            )
        check_ids(self.where, dict.fromkeys(self.given, ""), corpus.test, corpus)
        return self.given


def outputs_in_memory(where: str, given: Any) -> OutputsInMemory:
    """A missing value is an empty summary."""

    def checked(item: Any) -> str | Summary:
        if not isinstance(item, str | Summary) and not is_missing(item):
            raise wrong_type(where, "each summary to be a text", item)
        return "" if is_missing(item) else item

    if isinstance(given, str | Summary):
        return OutputsInMemory(where, [given])
    items = items_in(given, where, "a list of texts, a map from id to text, or a Path")
    if isinstance(items, dict):
        return OutputsInMemory(where, {name: checked(item) for name, item in items.items()})
    return OutputsInMemory(where, list(map(checked, items)))


def as_document(name: str, given: Any, language: str) -> Document:
    """From a text, a list of sentences, a `Document` or an `Example`."""
    where = f"the document '{name}'"
    if isinstance(given, Document | Example):
        document = checked_document(given.document if isinstance(given, Example) else given)
    elif isinstance(given, str):
        check_length(where, len(given))
        document = Document(name, [*filter(None, document_in_lines(given, language).split("\n"))])
    else:
        expected = "a text, a list of sentences, a Document or an Example"
        document = Document(name, list_of(given, where, expected, str))
    if not any(document.sentences):
        raise InputError(f"the document '{document.id}' has no sentence")
    return document


def checked_document(document: Any) -> Document:
    """One that a user built may have a number as its id, or a text in place of a list."""
    if not isinstance(document, Document):
        raise wrong_type("an example's document", "a Document", document)
    where = f"the document '{document.id}'"
    return replace(
        document,
        id=str(as_id(document.id, where)),
        sentences=list_of(document.sentences, where, "a list of sentences", str),
        queries=list_of(document.queries, where, "its queries to be a list of Query", Query),
    )


def checked_example(example: Example) -> Example:
    document = checked_document(example.document)
    where, expected = f"the example '{document.id}'", "its references to be a list of Reference"
    references = list_of(example.references, where, expected, Reference)
    for reference in references:
        if not isinstance(reference.text, str):
            raise wrong_type(where, "each reference to be a text", reference.text)
    links = list_of(example.links, where, "its links to be a list of Link", Link)
    return replace(example, document=document, links=links, references=references)
