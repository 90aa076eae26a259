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

        from sumlab.text.bags import MOST_DENSE, Bags
        from sumlab.text.vectorspace import tfidf

        terms = [context.language.terms(text) for text in document.sentences]
        bags = Bags.counting(terms)
        if len(terms) > MOST_DENSE and self.topics < min(bags.shape):
            from scipy.sparse.linalg import svds

            topics, strengths, _ = svds(bags.tfidf().matrix().astype(float), self.topics, rng=0)
            return topics**2 @ strengths**2
        vectors = tfidf(terms).astype(float)
        squared_strengths, topics = np.linalg.eigh(vectors @ vectors.T)
        return topics[:, -self.topics :] ** 2 @ squared_strengths[-self.topics :]
