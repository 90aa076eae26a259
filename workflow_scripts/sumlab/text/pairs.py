"""A document's citances and sentences as term counts over one vocabulary."""

from collections.abc import Callable, Sequence

from sumlab.core.documents import Array, Document
from sumlab.text.language import Language
from sumlab.text.markers import without_markers
from sumlab.text.vectorspace import count_terms


def pair_counts(document: Document, terms: Callable[[str], Sequence[str]]) -> list[Array]:
    """Markers go from both sides: authors' names would match the paper's own citations."""
    return count_terms(
        [terms(without_markers(query.text)) for query in document.queries],
        [terms(without_markers(sentence)) for sentence in document.sentences],
    )


def with_no_word_in_common(document: Document, language: Language) -> Array:
    """A mask of the queries that nothing in the document can answer."""
    queries, sentences = pair_counts(document, language.terms)
    return queries[:, sentences.any(axis=0)].sum(axis=1) == 0
