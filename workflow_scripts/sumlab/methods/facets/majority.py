"""Always the most common facet of the training set."""

from collections.abc import Sequence

from sumlab.core.documents import Array
from sumlab.methods.base import Context
from sumlab.methods.facets import FacetClassifier, Span


class Majority(FacetClassifier):
    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        import numpy as np

        return np.tile(np.arange(len(context.model["facets"])) == 0, (len(spans), 1))
