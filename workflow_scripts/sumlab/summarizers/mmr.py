"""Maximal marginal relevance (Carbonell and Goldstein 1998), with the centroid as the query."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.method import Context
from sumlab.summarizers import Summarizer
from sumlab.text.language import length


class Mmr(Summarizer):
    relevance: float = Field(0.7, ge=0, le=1)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.method.selection import scores_for
        from sumlab.text.bags import dense, tfidf_matrix
        from sumlab.text.vectorspace import unit_rows

        vectors = tfidf_matrix([context.language.terms(text) for text in document.sentences])
        centrality = vectors @ unit_rows(vectors.sum(axis=0))
        lengths = np.array([length(text) for text in document.sentences])
        overlap, free = np.zeros(len(lengths)), lengths > 0
        selector, order = self.selector_for(context), list[int]()
        while (free := free & selector.still_open(lengths, order)).any():
            margins = self.relevance * centrality - (1 - self.relevance) * overlap
            best = int(np.where(free, margins, -np.inf).argmax())
            order.append(best)
            free[best] = False
            overlap = np.maximum(overlap, vectors @ dense(vectors[best]))
        return scores_for(order, len(lengths))
