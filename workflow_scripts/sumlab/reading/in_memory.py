"""Summaries and references that a user has in Python: in lists, maps, series or data frames."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

from sumlab.core.documents import Document, Example, Listing, Summary
from sumlab.core.errors import InputError, listed, wrong_type
from sumlab.reading.contents import check_length
from sumlab.reading.frames import is_frame
from sumlab.reading.ids import as_id
from sumlab.reading.outputs import check_ids
from sumlab.text.sentence_marks import document_in_lines


def items_in(given: Any, what: str, expected: str) -> list[Any] | dict[str, Any]:
    """In order, or by id. A pandas series goes by id if its index has a name."""
    is_series = _is_series(given)
    if isinstance(given, Mapping) or (is_series and given.index.name is not None):
        by_id = {as_id(name, what): item for name, item in given.items()}
        if len(by_id) < len(given):
            raise InputError(f"{what}: an id is used twice")
        return by_id
    if is_frame(given) or isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise wrong_type(what, expected, given)
    return list(given)


@dataclass(frozen=True)
class OutputsInMemory:
    """One system's summaries. It answers as an `OutputsFile` does."""

    where: str
    given: Any

    def summaries(self, corpus: Listing) -> dict[str, str]:
        """By id. A missing value is an empty summary."""
        return {name: _text(item, self.where) for name, item in self.items(corpus).items()}

    def items(self, corpus: Listing) -> dict[str, Any]:
        found = self.given
        if isinstance(found, dict):
            check_ids(self.where, found, corpus.test, corpus)
            return found
        if len(found) != len(corpus.test):
            raise InputError(
                f"{self.where}: has {len(found)} summaries, but there are {len(corpus.test)} "
                "documents"
            )
        return dict(zip(corpus.test, found, strict=True))


def outputs_in_memory(name: str, given: Any) -> OutputsInMemory:
    where, expected = f"the system '{name}'", "a list of texts, a map from id to text, or a Path"
    several = [given] if isinstance(given, str | Summary) else items_in(given, where, expected)
    return OutputsInMemory(where, several)


def systems_in_frame(frame: Any) -> dict[str, Any]:
    """Each column is a system, unless the frame has a row for each `system` and `summary`."""
    if "id" in frame.columns:
        frame = frame.set_index("id")
    if "system" not in frame.columns:
        if frame.columns.has_duplicates:
            raise InputError("the data frame of systems has two columns of one name")
        return {column: frame[column] for column in frame.columns}
    if "summary" not in frame.columns:
        columns = listed(map(str, frame.columns))
        raise InputError(f"the data frame has a `system` but no `summary` among {columns}")
    by_system = frame.groupby("system", sort=False, observed=True, dropna=False)["summary"]
    return {name: own if own.index.name else own.tolist() for name, own in by_system}


def as_document(name: str, given: Any, language: str) -> Document:
    """From a text, a list of sentences, a `Document` or an `Example`."""
    document = given.document if isinstance(given, Example) else given
    if isinstance(given, str):
        check_length(f"the document '{name}'", len(given))
        document = Document(name, [*filter(None, document_in_lines(given, language).split("\n"))])
    elif isinstance(given, list | tuple) and all(isinstance(item, str) for item in given):
        document = Document(name, list(given))
    if not isinstance(document, Document):
        raise wrong_type(f"the document '{name}'", "a text, a Document or an Example", given)
    if isinstance(document.sentences, str):
        raise wrong_type(f"the document '{document.id}'", "a list of sentences", document.sentences)
    if not any(document.sentences):
        raise InputError(f"the document '{document.id}' has no sentence")
    return document


def check_rows_are_aligned(several: Iterable[Any]) -> None:
    """Rows are matched by position, which is wrong if one frame was sorted and another was not."""
    tables = (each for each in several if _is_series(each) or is_frame(each))
    labels = [
        list(each.index)
        for each in tables
        if each.index.name is None and "id" not in getattr(each, "columns", ())
    ]
    if any(own != labels[0] and set(own) == set(labels[0]) for own in labels):
        raise InputError(
            "the summaries and references have the same index in different orders, so they could "
            "be matched by position or by index; call sort_index() on each, or pass lists"
        )


def is_missing(item: object) -> bool:
    """None, or one of pandas's missing values."""
    is_nan = isinstance(item, float) and item != item
    return item is None or is_nan or type(item).__name__ == "NAType"


def _is_series(value: object) -> bool:
    return hasattr(value, "iloc") and not is_frame(value)


def _text(item: object, where: str) -> str:
    if isinstance(item, Summary):
        return item.text
    if not isinstance(item, str) and not is_missing(item):
        raise wrong_type(where, "each summary to be a text", item)
    return item if isinstance(item, str) else ""
