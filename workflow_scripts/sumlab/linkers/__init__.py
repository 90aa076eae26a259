"""Linkers find the sentences that each citance refers to. Each file here is one method."""

from dataclasses import replace

from pydantic import Field

from sumlab.core.documents import Array, Document, Link
from sumlab.method import Context, Declaration, Method


class Linker(Method):
    span: int = Field(2, ge=1, le=5)  # the most sentences in a span; the shared task allows five

    def predict(self, document: Document, context: Context) -> Array:
        """A (queries, sentences) array of scores; -inf rules a sentence out."""
        raise NotImplementedError

    def choose(self, scores: Array, context: Context) -> list[int]:
        """One query's span, from its scores."""
        from sumlab.method.selection import ranking

        return ranking(self.comparable(scores))[: self.span]

    def declaration(self) -> Declaration:
        declared = self.declare()
        wanted = "spans" if self.trained else "queries"
        return replace(declared, requires=[*declared.requires, wanted])

    def run(self, document: Document, context: Context) -> list[Link]:
        if not document.queries:
            return []
        return self.output_from(self.predict(document, context), document, context)

    def output_from(self, predicted: object, document: Document, context: Context) -> list[Link]:
        from sumlab.method.selection import checked_scores

        if not document.queries:
            return []
        shape = (len(document.queries), len(document.sentences))
        scores = checked_scores(predicted, shape)
        return [
            Link(query.id, tuple(sorted(self.choose(row, context))), scores=tuple(row.tolist()))
            for query, row in zip(document.queries, scores, strict=True)
        ]
