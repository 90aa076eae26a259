"""Sentences as vectors of unit length: from a table of embeddings, or else by tf-idf."""

from sumlab.core.documents import Array, Document
from sumlab.learning.pairs import sentence_matrix
from sumlab.method import Context
from sumlab.text.vectorspace import tfidf, unit_rows


def embeddings_of(document: Document, context: Context, table: str) -> Array:
    return unit_rows(sentence_matrix(document, context, [table]))


def sentence_vectors(document: Document, context: Context, table: str = "") -> Array:
    if table:
        return embeddings_of(document, context, table)
    return tfidf([context.language.terms(sentence) for sentence in document.sentences])
