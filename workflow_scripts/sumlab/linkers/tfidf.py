"""The cosine of tf-idf vectors."""

from sumlab.core.documents import Array, Document
from sumlab.linkers import Linker
from sumlab.method import Context


class TfIdf(Linker):
    compares_roughly = True

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.text.pairs import pair_counts
        from sumlab.text.vectorspace import tfidf_cosine

        return tfidf_cosine(*pair_counts(document, context.language.terms))

    def choose(self, scores: Array, context: Context) -> list[int]:
        """A sentence that shares no word with the citance is no answer."""
        return [position for position in super().choose(scores, context) if scores[position] > 0]
