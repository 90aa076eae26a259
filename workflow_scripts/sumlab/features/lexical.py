"""Word and character similarities of each (citance, sentence) pair."""

from sumlab.documents import Array, Document
from sumlab.features import Featurizer
from sumlab.method import Context, Declaration


class Lexical(Featurizer):
    def declare(self) -> Declaration:
        return Declaration(requires=["queries"])

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        from sumlab.learning.views import views
        from sumlab.text.pairs import pair_counts
        from sumlab.text.vectorspace import bm25, tfidf_cosine

        queries, sentences = pair_counts(document, context.language.terms)
        return views("bm25", bm25(queries > 0, sentences)) | views(
            "tfidf", tfidf_cosine(queries, sentences)
        )
