"""The cosine of tf-idf vectors."""

from sumlab.core.documents import Array, Document
from sumlab.linkers import Linker
from sumlab.method import Context


class TfIdf(Linker):
    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.text.pairs import pair_counts
        from sumlab.text.vectorspace import tfidf_cosine

        return tfidf_cosine(*pair_counts(document, context.language.terms))
