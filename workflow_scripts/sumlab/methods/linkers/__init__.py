"""Linkers find the sentences that each citance refers to. Each file here is one method."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Method


class Linker(Method):
    span: int = Field(2, ge=1, le=500)  # the most sentences in a span; CL-SciSumm allows five

    def predict(self, document: Document, context: Context) -> Array:
        """A (queries, sentences) array of scores; -inf rules a sentence out."""
        raise NotImplementedError

    def choose(self, scores: Array, context: Context) -> list[int]:
        """One query's span, from its scores."""
        from sumlab.methods.selection import ranking

        return ranking(scores)[: self.span]
