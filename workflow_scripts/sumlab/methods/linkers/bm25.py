"""Okapi BM25, with the paper's sentences as the collection."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context
from sumlab.methods.linkers import Linker


class Bm25(Linker):
    compares_roughly = True

    k1: float = Field(1.2, ge=0)
    b: float = Field(0.75, ge=0, le=1)

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.text.citance_terms import pair_counts
        from sumlab.text.vector_space import bm25

        queries, sentences = pair_counts(document, context.language.terms)
        return bm25(queries > 0, sentences, self.k1, self.b)

    def choose(self, scores: Array, context: Context) -> list[int]:
        """A sentence that shares no word with the citance is no answer."""
        return [position for position in super().choose(scores, context) if scores[position] > 0]
