"""The first sentence of each source in turn, then the second of each, up to the budget."""

from collections import Counter

from sumlab.core.documents import Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Overflow, Summarizer


class LeadBySource(Summarizer):
    overflow: Overflow = "cut"  # so that what each source gives is a prefix of it

    def declare(self) -> Declaration:
        return Declaration(requires=["sources"])

    def predict(self, document: Document, context: Context) -> list[float]:
        seen, scores = Counter[int](), list[float]()
        for source in document.sources:
            scores.append(-seen[source])
            seen[source] += 1
        return scores
