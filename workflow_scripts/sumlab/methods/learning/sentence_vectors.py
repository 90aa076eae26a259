"""Sentences as vectors of unit length: from a table of embeddings, or else by tf-idf."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context
from sumlab.methods.learning.feature_matrices import sentence_matrix
from sumlab.text.vector_space import tfidf, unit_rows


def embeddings_of(document: Document, context: Context, table: str) -> Array:
    return unit_rows(sentence_matrix(document, context, [table]))


def sentence_vectors(document: Document, context: Context, table: str = "") -> Array:
    if table:
        return embeddings_of(document, context, table)
    return tfidf([context.language.terms(sentence) for sentence in document.sentences])
