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
        columns = self.predict(document, context)
        return {name: column.astype("float32") for name, column in columns.items()}
