"""A document's citances and sentences as term counts over one vocabulary."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from sumlab.core.documents import Array, Document
from sumlab.text.citation_marks import without_markers
from sumlab.text.language import Language
from sumlab.text.vector_space import count_terms

Tokenizer = Callable[[str], Sequence[str]]


def pair_counts(document: Document, terms: Tokenizer) -> tuple[Array, Array]:
    """Markers go from both sides: authors' names would match the paper's own citations."""
    return count_terms(
        [terms(without_markers(query.text)) for query in document.queries],
        _terms_of(tuple(document.sentences), terms),
    )


@lru_cache(2)
def _terms_of(sentences: tuple[str, ...], terms: Tokenizer) -> list[Sequence[str]]:
    """A text's queries come one after another."""
    return [terms(without_markers(sentence)) for sentence in sentences]


def with_no_word_in_common(document: Document, language: Language) -> Array:
    """A mask of the queries that nothing in the document can answer."""
    queries, sentences = pair_counts(document, language.terms)
    return queries[:, sentences.any(axis=0)].sum(axis=1) == 0
