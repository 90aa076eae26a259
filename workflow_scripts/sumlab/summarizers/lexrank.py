"""LexRank (Erkan and Radev 2004): PageRank over tf-idf cosines above a threshold."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.method import Context
from sumlab.summarizers import Summarizer


class LexRank(Summarizer):
    compares_roughly = True

    threshold: float = Field(0.1, ge=0, lt=1)
    damping: float = Field(0.85, ge=0, lt=1)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.text.graph import pagerank
        from sumlab.text.vectorspace import tfidf

        vectors = tfidf([context.language.terms(sentence) for sentence in document.sentences])
        edges = vectors @ vectors.T > self.threshold
        # With a loop, a sentence unlike any other would keep an average rank.
        np.fill_diagonal(edges, False)
        return pagerank(edges, self.damping)
