"""The most central citances, by LexRank. The summary holds none of the paper's sentences."""

from typing import Any

from sumlab.core.documents import Document, Summary
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers.lexrank import LexRank


class Citances(LexRank):
    def declare(self) -> Declaration:
        return Declaration(requires=["queries", "citances"])

    def predict(self, document: Document, context: Context) -> Any:
        citances = Document(document.id, [query.text for query in document.queries])
        if not citances.sentences:
            return Summary("", ())
        scores = self.comparable(super().predict(citances, context))
        chosen = self.selector_for(context).select(citances.sentences, scores, context.language)
        return Summary("\n".join(chosen.values()), ())
