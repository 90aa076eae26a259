"""Each sentence's section, position, length, cue phrases and centrality. No citance is used."""

from sumlab.core.documents import Array, Document
from sumlab.methods.base import Context, Declaration
from sumlab.methods.features import Featurizer


class Structure(Featurizer):
    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        from sumlab.text.structure import centrality, structure

        return structure(document) | centrality(document, context.language)
