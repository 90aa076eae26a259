"""TextRank (Mihalcea and Tarau 2004): PageRank over shared words, scaled by log lengths."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.method import Context
from sumlab.summarizers import Summarizer


class TextRank(Summarizer):
    compares_roughly = True

    damping: float = Field(0.85, ge=0, lt=1)

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.text.graph import pagerank
        from sumlab.text.vectorspace import count_terms

        (counts,) = count_terms([context.language.terms(text) for text in document.sentences])
        present = np.sign(counts)
        log_lengths = np.log(np.maximum(counts.sum(axis=1, dtype=float), 2))
        weights = present @ present.T / np.add.outer(log_lengths, log_lengths)
        np.fill_diagonal(weights, 0)
        return pagerank(weights, self.damping)
