"""One logistic regression a facet, on the words of the citance and of the cited text."""

from collections.abc import Sequence

from sumlab.core.documents import Array
from sumlab.methods.base import Context, Declaration, Model
from sumlab.methods.facets import FacetClassifier, Span
from sumlab.text.language import words


class Linear(FacetClassifier):
    c: float = 1.0

    def declare(self) -> Declaration:
        return Declaration(environment="learning")

    def learn(self, spans: Sequence[Span], labels: Array, context: Context) -> Model:
        import numpy as np

        from sumlab.methods.learning.linear import fit_logistic
        from sumlab.methods.learning.vocabulary import unit_bags, vocabulary_of

        texts = [_terms(span) for span in spans]
        vocabulary = vocabulary_of(texts, 2)
        rows = unit_bags(texts, vocabulary)
        weights = [fit_logistic(rows, column, self.c, balanced=True) for column in labels.T]
        return {"vocabulary": vocabulary, "weights": np.column_stack(weights)}

    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        from sumlab.methods.learning.linear import probability
        from sumlab.methods.learning.vocabulary import unit_bags

        rows = unit_bags([_terms(span) for span in spans], context.model["vocabulary"])
        return (probability(context.model["weights"], rows) > 0.5) & (rows.sum(axis=1) > 0)[:, None]


def _terms(span: Span) -> list[str]:
    return words(span.text) + [f"citance:{word}" for word in words(span.citance)]
