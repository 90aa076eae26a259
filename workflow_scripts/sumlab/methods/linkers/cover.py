"""The few sentences that together hold most of a claim. A verdict on a citation rests on these."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context
from sumlab.methods.linkers import Linker


class Cover(Linker):
    span: int = Field(4, ge=1, le=4)

    def predict(self, document: Document, context: Context) -> Array:
        """A chosen sentence scores what it adds to those that were chosen before it."""
        import numpy as np

        from sumlab.text.citation_marks import without_markers
        from sumlab.text.covering import Coverer, worth_showing

        coverer = Coverer(document.sentences, context.language)
        scores = np.zeros((len(document.queries), len(document.sentences)))
        for row, query in zip(scores, document.queries, strict=True):
            for position, gain in worth_showing(coverer.steps(without_markers(query.text))):
                row[position] = gain
        return scores

    def choose(self, scores: Array, context: Context) -> list[int]:
        return [position for position in super().choose(scores, context) if scores[position] > 0]
