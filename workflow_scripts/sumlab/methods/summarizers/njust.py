"""NJUST 2020, Task 2: the cited sentences that are most like the abstract."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer


class Njust(Summarizer):
    compares_roughly = True

    linker: str = "njust"
    vectors: str = "fasttext"

    def declare(self) -> Declaration:
        needs = [Need("linkers", self.linker), Need("vectors", self.vectors)]
        return Declaration(needs=needs, requires=["queries"])

    def predict(self, document: Document, context: Context) -> Array:
        """The whole paper stands in for a missing abstract."""
        import numpy as np

        positions = range(len(document.sentences))
        abstract = document.text(document.abstract or list(positions))
        cosines = context.vectors(self.vectors).cosines([abstract], document.sentences)[0]
        cited = [k for link in context.links(self.linker, document) for k in link.sentences]
        return np.where(np.isin(positions, cited), cosines, -np.inf)
