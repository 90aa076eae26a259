"""The document's first words, or its first sentences where the budget is in sentences."""

from sumlab.core.documents import Document
from sumlab.methods.base import Context
from sumlab.methods.summarizers import Overflow, Summarizer


class Lead(Summarizer):
    overflow: Overflow = "cut"  # as in DUC's baseline

    def predict(self, document: Document, context: Context) -> list[float]:
        return [-position for position in range(len(document.sentences))]
