"""Feature tables. Each file here is one method."""

from sumlab.core.documents import Array, Document
from sumlab.method import Context, Method


class Featurizer(Method):
    def predict(self, document: Document, context: Context) -> dict[str, Array]:
        """Columns of one shape: all (queries, sentences), or all (sentences,)."""
        raise NotImplementedError

    def run(self, document: Document, context: Context) -> dict[str, Array]:
        if "queries" in self.declaration().requires and not document.queries:
            return {}
        return self.output_from(self.predict(document, context), document, context)

    def output_from(
        self, predicted: dict[str, Array], document: Document, context: Context
    ) -> dict[str, Array]:
        return {name: column.astype("float32") for name, column in predicted.items()}
