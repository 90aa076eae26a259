"""Maximal marginal relevance to the query, as Carbonell and Goldstein (1998) have it."""

from typing import Any

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers.mmr import Mmr


class QueryMmr(Mmr):
    def declare(self) -> Declaration:
        return Declaration(requires=["query"])

    def relevances(self, vectors: Any, document: Document, context: Context) -> Array:
        """The centroid stands in for a query that matches nothing."""
        from sumlab.text.citance_terms import pair_counts
        from sumlab.text.vector_space import tfidf_cosine

        if document.query:
            cosines = tfidf_cosine(*pair_counts(document, context.language.terms))[0]
            if cosines.any():
                return cosines
        return super().relevances(vectors, document, context)
