"""The first sentences."""

from sumlab.core.documents import Document
from sumlab.method import Context
from sumlab.summarizers import Summarizer


class Lead(Summarizer):
    def predict(self, document: Document, context: Context) -> list[float]:
        return [-position for position in range(len(document.sentences))]
