"""Jadavpur 2017, Task 1B: the facet whose bag of high tf-idf words is nearest to the cited text."""

from collections.abc import Sequence

from pydantic import PositiveInt

from sumlab.core.documents import Array
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.facets import FacetClassifier, Span
from sumlab.text.language import words


class Jadavpur(FacetClassifier):
    vectors: str = "word2vec"  # the paper's are GloVe Twitter: name a `file` entry of `vectors`
    bag_size: PositiveInt = 50

    def declare(self) -> Declaration:
        return Declaration(needs=[Need("vectors", self.vectors)])

    def learn(self, spans: Sequence[Span], labels: Array, context: Context) -> Model:
        """Term frequency is within the facet's spans, and document frequency over all spans."""
        import numpy as np

        from sumlab.methods.learning.vocabulary import bag_counts, vocabulary_of
        from sumlab.text.vector_space import idf

        texts = [
            [w for w in words(span.text) if w not in context.language.stopwords] for span in spans
        ]
        vocabulary = vocabulary_of(texts)
        counts = bag_counts(texts, vocabulary).toarray()
        bags = []
        for weights in labels.T @ counts * idf(counts):
            best = np.argsort(-weights, kind="stable")[: self.bag_size]
            bags.append(" ".join(vocabulary[k] for k in best if weights[k] > 0))
        return {"bags": bags}

    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        import numpy as np

        cosines = context.vectors(self.vectors).cosines(
            [s.text for s in spans], context.model["bags"]
        )
        nearest = np.arange(cosines.shape[1]) == cosines.argmax(axis=1, keepdims=True)
        return nearest & cosines.any(axis=1, keepdims=True)
