"""The sentences that the most citances are linked to."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer


class Cited(Summarizer):
    linker: str = "bm25"

    def declare(self) -> Declaration:
        return Declaration(needs=[Need("linkers", self.linker)], requires=["queries"])

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        cited = [k for link in context.links(self.linker, document) for k in link.sentences]
        votes = np.bincount(np.array(cited, int), minlength=len(document.sentences))
        return np.where(votes > 0, votes, -np.inf)
