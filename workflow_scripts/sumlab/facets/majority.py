"""Always the most common facet of the training set."""

from collections.abc import Sequence

from sumlab.core.documents import Array
from sumlab.facets import FacetClassifier, Span
from sumlab.method import Context


class Majority(FacetClassifier):
    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        import numpy as np

        return np.tile(np.arange(len(context.model["facets"])) == 0, (len(spans), 1))
