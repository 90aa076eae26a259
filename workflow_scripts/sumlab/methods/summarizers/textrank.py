"""TextRank (Mihalcea and Tarau 2004): PageRank over shared words, scaled by log lengths."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class TextRank(Summarizer):
    compares_roughly = True

    damping: float = Field(0.85, ge=0, lt=1)

    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.text.graph import pagerank
        from sumlab.text.vector_space import Bags

        terms = [context.language.terms(text) for text in document.sentences]
        counts = Bags.counting(terms)
        shared_words = counts._replace(values=np.sign(counts.values)).overlaps()
        log_lengths = np.log(np.maximum(list(map(len, terms)), 2))
        weights = np.add.outer(log_lengths, log_lengths)
        np.divide(shared_words, weights, out=weights)
        return pagerank(weights, self.damping)
