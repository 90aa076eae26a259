"""NJUST 2020, Task 1B: one classifier a facet, on bags of words or on mean word vectors."""

from collections.abc import Iterator, Sequence
from typing import Literal

from sumlab.core.counts import Count
from sumlab.core.documents import Array, Example
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.facets import FacetClassifier, Span
from sumlab.methods.learning.classifiers import (
    RANDOM,
    ClassifierName,
    fit_classifier,
    probabilities,
)

BAGS = ("onehot-citance", "onehot-both", "tf-citance", "tf-both")


class Njust(FacetClassifier):
    # `pair` is (v1, v2); `difference` adds |v1 - v2|, `product` adds v1 * v2, and `all` both.
    input: Literal[
        "onehot-citance", "onehot-both", "tf-citance", "tf-both",
        "pair", "difference", "product", "all"
    ] = "all"  # fmt: skip
    vectors: str = "fasttext"
    classifier: ClassifierName = "lightgbm"

    def declare(self) -> Declaration:
        needs = [] if self.input in BAGS else [Need("vectors", self.vectors)]
        return Declaration(
            environment="learning", needs=needs, random=self.classifier in RANDOM, minutes=30
        )

    def learn(self, spans: Sequence[Span], labels: Array, context: Context) -> Model:
        from sumlab.methods.learning.vocabulary import vocabulary_of

        model: Model = {
            "vocabulary": vocabulary_of(self._bags(spans)) if self.input in BAGS else []
        }
        rows = self._rows(spans, model["vocabulary"], context)
        for number, column in enumerate(labels.T):
            model[f"facet {number}"] = fit_classifier(
                self.classifier, rows, column, context.stream()
            )
        return model

    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        import numpy as np

        model = context.model
        rows = self._rows(spans, model["vocabulary"], context)
        found = [
            probabilities(model[f"facet {k}"], rows) > 0.5 for k in range(len(model["facets"]))
        ]
        return np.column_stack(found) & rows.any(axis=1, keepdims=True)

    def replicate(
        self, examples: Sequence[Example], context: Context
    ) -> Iterator[tuple[str, Count]]:
        from sumlab.methods.learning.njust_holdout import holdout_counts

        return holdout_counts(self, examples, context)

    def _bags(self, spans: Sequence[Span]) -> list[list[str]]:
        from sumlab.text.tagging import CONTENT, words_tagged

        both = self.input.endswith("both")
        return [
            words_tagged(span.query.text, CONTENT)
            + (words_tagged(span.text, CONTENT) if both else [])
            for span in spans
        ]

    def _rows(self, spans: Sequence[Span], vocabulary: list[str], context: Context) -> Array:
        import numpy as np

        if self.input in BAGS:
            from sumlab.methods.learning.vocabulary import bag_counts

            counts = bag_counts(self._bags(spans), vocabulary).toarray().astype(np.float32)
            return np.sign(counts) if self.input.startswith("onehot") else counts
        vectors = context.vectors(self.vectors)
        v1, v2 = (
            vectors.means([s.query.text for s in spans]),
            vectors.means([s.text for s in spans]),
        )
        more = {"difference": [abs(v1 - v2)], "product": [v1 * v2], "all": [abs(v1 - v2), v1 * v2]}
        return np.hstack([v1, v2, *more.get(self.input, [])])
