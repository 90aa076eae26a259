"""Sentences as vectors of unit length: from a table of embeddings, or else by tf-idf."""

import numpy as np

from sumlab.core.documents import Array, Document
from sumlab.method import Context
from sumlab.text.vectorspace import tfidf, unit_rows


def embeddings_of(document: Document, context: Context, table: str) -> Array:
    return unit_rows(np.column_stack(list(context.features(table, document).values())))


def sentence_vectors(document: Document, context: Context, table: str = "") -> Array:
    if table:
        return embeddings_of(document, context, table)
    return tfidf([context.language.terms(sentence) for sentence in document.sentences])
