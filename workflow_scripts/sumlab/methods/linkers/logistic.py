"""Logistic regression on feature tables, over every (citance, sentence) pair."""

from collections.abc import Sequence

from sumlab.core.documents import Array, Document, Example
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.linkers import Linker


class Logistic(Linker):
    compares_roughly = True

    features: tuple[str, ...] = ("lexical",)
    c: float = 0.1

    def declare(self) -> Declaration:
        return Declaration(
            environment="learning", needs=[Need("features", name) for name in self.features]
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        import numpy as np

        from sumlab.methods.learning.feature_matrices import training_pairs
        from sumlab.methods.learning.linear import fit_logistic

        rows, labels = training_pairs(examples, context, self.features)
        return {"weights": fit_logistic(np.vstack(rows), np.concatenate(labels), self.c)}

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.methods.learning.feature_matrices import pair_matrix
        from sumlab.methods.learning.linear import probability
        from sumlab.text.citance_terms import with_no_word_in_common

        rows = pair_matrix(document, context, self.features)
        scores = probability(context.model["weights"], rows)
        scores[with_no_word_in_common(document, context.language)] = -float("inf")
        return scores
