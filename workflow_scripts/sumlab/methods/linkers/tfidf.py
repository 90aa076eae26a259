"""The cosine of tf-idf vectors."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context
from sumlab.methods.linkers import Linker


class TfIdf(Linker):
    compares_roughly = True

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.text.citance_terms import pair_counts
        from sumlab.text.vector_space import tfidf_cosine

        return tfidf_cosine(*pair_counts(document, context.language.terms))

    def choose(self, scores: Array, context: Context) -> list[int]:
        """A sentence that shares no word with the citance is no answer."""
        return [position for position in super().choose(scores, context) if scores[position] > 0]
