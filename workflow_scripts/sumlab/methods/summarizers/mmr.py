"""Maximal marginal relevance (Carbonell and Goldstein 1998), with the centroid as the query."""

from typing import Any

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class Mmr(Summarizer):
    relevance: float = Field(0.7, ge=0, le=1)

    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.methods.selection import Extract
        from sumlab.text.vector_space import cosines_with, dense, tfidf_matrix

        vectors = tfidf_matrix(context.language.terms_of(document.sentences))
        relevances = self.relevances(vectors, document, context)
        extract = Extract(self.selector_for(context), document.sentences, context.language)
        overlap, free = np.zeros(len(relevances)), extract.has_room_for()
        while (free := free & extract.has_room_for()).any():
            margins = self.relevance * relevances - (1 - self.relevance) * overlap
            best = int(np.where(free, margins, -np.inf).argmax())
            free[best] = False
            if extract.offer(best):
                overlap = np.maximum(overlap, cosines_with(vectors, dense(vectors[best])))
        return extract.scores()

    def relevances(self, vectors: Any, document: Document, context: Context) -> Array:
        from sumlab.text.vector_space import cosines_with, unit_rows

        return cosines_with(vectors, unit_rows(vectors.sum(axis=0)))
