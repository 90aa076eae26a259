"""Query-biased LexRank (Otterbacher et al. 2005): a random walk that mostly jumps to the sentences
that match the query. The defaults are those of the paper's best system."""

from pydantic import Field

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class QueryLexRank(Summarizer):
    compares_roughly = True

    threshold: float = Field(0.2, ge=0, lt=1)
    bias: float = Field(0.95, gt=0, le=1)  # the chance of a jump

    def declare(self) -> Declaration:
        return Declaration(requires=["query"])

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.core.rounding import log
        from sumlab.text.graph import biased_pagerank, similarity_graph
        from sumlab.text.vector_space import counts_of

        terms, asked = (
            context.language.terms_of(document.sentences),
            context.language.terms(document.query),
        )
        in_query, in_sentences = counts_of(asked, [asked])[0], counts_of(asked, terms)
        idf = log((len(terms) + 1) / (0.5 + (in_sentences > 0).sum(axis=0)))
        relevance = (log(in_sentences + 1) * log(in_query + 1) * idf).sum(axis=1)
        jumps = relevance if relevance.any() else np.ones(len(terms))
        graph = similarity_graph(tuple(document.sentences), context.language, self.threshold)
        return biased_pagerank(graph, jumps / jumps.sum(), self.bias)
