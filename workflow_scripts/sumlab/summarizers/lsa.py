"""LSA (Steinberger and Ježek 2004): a sentence's length in the space of the main topics."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.method import Context
from sumlab.summarizers import Summarizer


class Lsa(Summarizer):
    compares_roughly = True

    topics: int = Field(3, gt=0)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.text.bags import dense, tfidf_matrix

        terms = [context.language.terms(text) for text in document.sentences]
        vectors = tfidf_matrix(terms).astype(float)
        if not isinstance(vectors, np.ndarray) and self.topics < min(vectors.shape):
            from scipy.sparse.linalg import svds

            topics, strengths, _ = svds(vectors, self.topics, rng=0)
            return topics**2 @ strengths**2
        squared_strengths, topics = np.linalg.eigh(dense(vectors @ vectors.T))
        return topics[:, -self.topics :] ** 2 @ squared_strengths[-self.topics :]
