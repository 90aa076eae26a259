"""The most central citances, by LexRank. The summary holds none of the paper's sentences."""

from sumlab.core.documents import Document, Summary
from sumlab.method import Context, Declaration
from sumlab.summarizers.lexrank import LexRank


class Citances(LexRank):
    def declare(self) -> Declaration:
        return Declaration(requires=["queries"])

    def run(self, document: Document, context: Context) -> Summary:
        if not document.queries:
            return Summary("", ())
        citances = Document(document.id, [query.text for query in document.queries])
        return Summary(super().run(citances, context).text, ())
