"""The paper's own abstract, cut at the budget. A paper without one gets its lead."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Overflow, Summarizer


class Abstract(Summarizer):
    overflow: Overflow = "cut"

    def declare(self) -> Declaration:
        return Declaration(requires=["abstracts"])

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.methods.selection import scores_for

        count = len(document.sentences)
        return scores_for(document.abstract or range(count), count)
