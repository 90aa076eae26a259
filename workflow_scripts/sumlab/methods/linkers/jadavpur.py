"""Jadavpur 2017, Task 1A: a small network filters the candidates, and the best cosine wins."""

from collections.abc import Sequence

from pydantic import Field

from sumlab.core.documents import Array, Document, Example
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.learning.classifiers import fit_classifier, probabilities
from sumlab.methods.linkers import Linker

TABLES = ("jadavpur",)


class Jadavpur(Linker):
    compares_roughly = True

    threshold: float = 1.2  # on 1 + cosine; at or below it, the answer is "not cited"
    span: int = Field(1, ge=1, le=5)

    def declare(self) -> Declaration:
        return Declaration(
            environment="learning", needs=[Need("features", "jadavpur")], random=True
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        import numpy as np

        from sumlab.methods.learning.feature_matrices import training_pairs

        by_span, labels_by_span = training_pairs(examples, context, TABLES)
        rows, labels = np.vstack(by_span)[:, :3], np.concatenate(labels_by_span)
        # As many negatives as positives, or the filter would learn to pass nothing.
        negatives = context.rng().permutation(np.flatnonzero(~labels))[: labels.sum()]
        kept = np.concatenate([np.flatnonzero(labels), negatives])
        return {
            "filter": fit_classifier("small-network", rows[kept], labels[kept], context.stream())
        }

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.methods.learning.feature_matrices import pair_matrix

        rows = pair_matrix(document, context, TABLES)
        passes = probabilities(context.model["filter"], rows[..., :3].reshape(-1, 3)) > 0.5
        return np.where(passes.reshape(rows.shape[:2]), 1 + rows[..., 3], -np.inf)

    def choose(self, scores: Array, context: Context) -> list[int]:
        # The features are single precision, in which a cosine of exactly 0.2 is a little more.
        return [k for k in super().choose(scores, context) if scores[k] > self.threshold + 1e-6]
