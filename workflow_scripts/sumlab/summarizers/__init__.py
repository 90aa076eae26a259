"""Summarizers. Each file here is one method."""

from pydantic import Field

from sumlab.core.documents import Array, Document, Summary
from sumlab.method import Context, Method


class Summarizer(Method):
    words: int | None = Field(None, gt=0)  # a budget below the study's
    redundancy: float | None = Field(None, gt=0, le=1)  # the highest cosine between two sentences

    def predict(self, document: Document, context: Context) -> "Array | list[float]":
        """A score for each sentence; -inf rules one out."""
        raise NotImplementedError

    def budget(self, context: Context) -> int:
        return min(self.words or context.words, context.words)

    def run(self, document: Document, context: Context) -> Summary:
        return self.output_from(self.predict(document, context), document, context)

    def output_from(self, predicted: object, document: Document, context: Context) -> Summary:
        from sumlab.method.selection import checked_scores, select

        scores = checked_scores(predicted, (len(document.sentences),))
        budget = self.budget(context)
        chosen = select(
            document.sentences, self.comparable(scores), budget, self.redundancy, context.language
        )
        return Summary(document.text(chosen), chosen, tuple(scores.tolist()))
