"""LexRank (Erkan and Radev 2004): PageRank over tf-idf cosines above a threshold."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class LexRank(Summarizer):
    compares_roughly = True

    threshold: float = Field(0.1, ge=0, lt=1)
    damping: float = Field(0.85, ge=0, lt=1)

    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.text.graph import pagerank
        from sumlab.text.vector_space import Bags

        counts = Bags.of_sentences(document.sentences, context.language)
        edges = counts.tfidf().overlaps() > self.threshold
        return pagerank(edges.astype(float), self.damping)
