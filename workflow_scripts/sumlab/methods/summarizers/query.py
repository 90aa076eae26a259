"""The sentences that best match the document's query, by any linker."""

from dataclasses import replace

from sumlab.core.documents import Array, Document, Summary
from sumlab.core.errors import warn
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer


class ByQuery(Summarizer):
    linker: str = "bm25"

    def declare(self) -> Declaration:
        return Declaration(needs=[Need("linkers", self.linker)], requires=["query"])

    def predict(self, document: Document, context: Context) -> "Array | Summary":
        import numpy as np

        positions = np.arange(len(document.sentences))
        for link in context.links(self.linker, document)[:1]:
            # Gold spans have no scores.
            scores = np.array(link.scores) if link.scores else np.isin(positions, link.sentences)
            if link.sentences:
                return np.where(scores != 0, scores, -np.inf)
        warn("where nothing matches the query, or there is none, `query` takes the lead")
        selector = self.selector_for(context)
        if selector.overflow == "skip":  # a lead has no gaps
            selector = replace(selector, overflow="cut")
        return selector.summary(document.sentences, (-positions).astype(float), context.language)
