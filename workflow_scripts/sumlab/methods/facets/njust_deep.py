"""NJUST 2020, Task 1B: an LSTM, an RNN or an MLP on the embedding matrix of both texts."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import PositiveInt

from sumlab.core.counts import Count
from sumlab.core.documents import Array, Example
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.facets import FacetClassifier, Span
from sumlab.text.language import words


class NjustDeep(FacetClassifier):
    network: Literal["lstm", "rnn", "mlp"] = "mlp"
    vectors: str = "fasttext"
    length: PositiveInt = 40  # words kept of the citance, and of the cited text
    epochs: PositiveInt = 10

    def declare(self) -> Declaration:
        needs = [Need("vectors", self.vectors)]
        return Declaration(
            environment="neural", needs=needs, random=True, mem_mb=2500, minutes=30, gpu=True
        )

    def learn(self, spans: Sequence[Span], labels: Array, context: Context) -> Model:
        from sumlab.methods.learning.njust_networks import fit_network

        rows = self._matrices(spans, context)
        return {"network": fit_network(self.network, rows, labels, context.stream(), self.epochs)}

    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        from sumlab.methods.learning.njust_networks import network_probabilities

        rows = self._matrices(spans, context)
        found = network_probabilities(self.network, context.model["network"], rows) > 0.5
        return found & rows.reshape(len(rows), -1).any(axis=1, keepdims=True)

    def replicate(
        self, examples: Sequence[Example], context: Context
    ) -> Iterator[tuple[str, Count]]:
        from sumlab.methods.learning.njust_holdout import holdout_counts

        return holdout_counts(self, examples, context)

    def _matrices(self, spans: Sequence[Span], context: Context) -> Array:
        """Each text's half is padded with zeros at its front."""
        import numpy as np

        vectors = context.vectors(self.vectors)
        matrices = np.zeros((len(spans), 2, self.length, vectors.dimensions), np.float32)
        for matrix, span in zip(matrices, spans, strict=True):
            for half, text in zip(matrix, (span.query.text, span.text), strict=True):
                rows = vectors.rows(words(text))[: self.length]
                half[self.length - len(rows) :] = rows
        return matrices.reshape(len(spans), -1, vectors.dimensions)
