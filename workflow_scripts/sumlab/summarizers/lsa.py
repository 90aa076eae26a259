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

        from sumlab.text.vectorspace import tfidf

        vectors = tfidf([context.language.terms(text) for text in document.sentences]).astype(float)
        squared_strengths, topics = np.linalg.eigh(vectors @ vectors.T)
        return topics[:, -self.topics :] ** 2 @ squared_strengths[-self.topics :]
