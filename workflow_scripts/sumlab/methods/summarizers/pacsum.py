"""PacSum (Zheng and Lapata 2019): a central sentence is like later ones, not earlier ones."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer


class PacSum(Summarizer):
    compares_roughly = True

    embeddings: str = ""  # a table of sentence embeddings; otherwise tf-idf
    beta: float = Field(0.1, ge=0, le=1)  # this share of the similarities' range counts as none
    earlier: float = Field(0.3, ge=0, le=1)  # how much likeness to earlier sentences counts against

    def declare(self) -> Declaration:
        needs = [Need("features", self.embeddings)] if self.embeddings else []
        return Declaration(needs=needs, by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.core.rounding import product
        from sumlab.methods.learning.sentence_vectors import sentence_vectors

        vectors = sentence_vectors(document, context, self.embeddings)
        if len(vectors) == 1:
            return np.zeros(1)
        similarities = product(vectors, vectors.T)
        is_pair = np.tri(len(vectors), k=-1, dtype=bool)  # [sentence, an earlier one]
        pairs = similarities[is_pair]
        # In place, as a long document's take 100 MB.
        similarities -= pairs.min() + self.beta * (pairs.max() - pairs.min())
        edges = np.multiply(similarities.clip(min=0, out=similarities), is_pair, out=similarities)
        to_earlier, to_later = edges.sum(axis=1, dtype=float), edges.sum(axis=0, dtype=float)
        return (1 - self.earlier) * to_later - self.earlier * to_earlier
