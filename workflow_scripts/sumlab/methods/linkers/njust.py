"""NJUST 2020, Task 1A: a classifier trained on sampled pairs, behind a noun filter."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from pydantic import Field, PositiveInt

from sumlab.core.counts import Count
from sumlab.core.documents import Array, Document, Example
from sumlab.core.folds import assign_folds, groups_of
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.features.njust import VECTORS
from sumlab.methods.learning.classifiers import (
    RANDOM,
    ClassifierName,
    fit_classifier,
    probabilities,
)
from sumlab.methods.linkers import Linker
from sumlab.text.language import words

# The paper's Table 4: optimizer, loss and threshold for each kind of vector.
MLP_SETTINGS = {"fasttext": ("adam", "bce", 0.577), "word2vec": ("rmsprop", "mse", 0.602)}
FOLDS = 5


class Njust(Linker):
    compares_roughly = True

    classifier: ClassifierName | Literal["mlp"] = "mlp"
    vectors: Literal["fasttext", "word2vec"] = "fasttext"  # for sampling, and the MLP's input
    negatives: PositiveInt = 6
    sampling: Literal["similarity", "random"] = "similarity"  # the paper's is by similarity
    threshold: float | None = Field(None, ge=0, le=1)  # the paper's for an MLP, otherwise 0.5
    epochs: PositiveInt = 20
    noun_filter: bool = True
    span: int = Field(5, ge=1, le=5)

    @property
    def neural(self) -> bool:
        return self.classifier == "mlp"

    @property
    def cutoff(self) -> float:
        default = MLP_SETTINGS[self.vectors][2] if self.neural else 0.5
        return default if self.threshold is None else self.threshold

    def declare(self) -> Declaration:
        return Declaration(
            environment="neural" if self.neural else "learning",
            needs=[Need("features", "njust"), *VECTORS],
            random=self.neural or self.classifier in RANDOM,
            minutes=30,
            gpu=self.neural,
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        rows, labels, _ = self._sample(examples, context)
        return {"classifier": self._train(rows, labels, context)}

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        rows = self._rows(document, context)
        scores = self._apply(context.model["classifier"], rows.reshape(-1, rows.shape[-1])).reshape(
            rows.shape[:2]
        )
        shares_noun = context.features("njust", document)["shares_noun"] > 0
        # Where no sentence shares a noun with the citance, all are candidates.
        candidates = shares_noun | ~shares_noun.any(axis=1, keepdims=True) | (not self.noun_filter)
        return np.where(candidates, scores, -np.inf)

    def choose(self, scores: Array, context: Context) -> list[int]:
        return [k for k in super().choose(scores, context) if scores[k] > self.cutoff]

    def replicate(
        self, examples: Sequence[Example], context: Context
    ) -> Iterator[tuple[str, Count]]:
        """Five folds over the sampled pairs, as in the paper; five over their papers; and none."""
        import numpy as np

        rows, labels, papers = self._sample(examples, context)
        by_paper = assign_folds(set(papers), FOLDS, groups_of(examples))

        def answers(training: Array, tested: Array) -> Array:
            classifier = self._train(rows[training], labels[training], context)
            return tested & (self._apply(classifier, rows) > self.cutoff)

        def cross_validated(folds: Array) -> Array:
            return np.any([answers(folds != k, folds == k) for k in np.unique(folds)], axis=0)

        everything = np.ones(len(rows), bool)
        for protocol, found in (
            ("sampled-pairs", cross_validated(context.rng("pairs").permutation(len(rows)) % FOLDS)),
            ("sampled-papers", cross_validated(np.array([by_paper[paper] for paper in papers]))),
            ("sampled-training", answers(everything, everything)),
        ):
            for paper in sorted(by_paper):
                in_paper = np.array(papers) == paper
                hits, ours, theirs = (
                    int(x[in_paper].sum()) for x in (found & labels, found, labels)
                )
                yield protocol, Count("pair", "pooled", paper, "", hits, ours, theirs)

    def _sample(
        self, examples: Sequence[Example], context: Context
    ) -> tuple[Array, Array, list[str]]:
        """One positive a citance, its cited text taken as a whole, and its negatives."""
        import numpy as np

        from sumlab.methods.learning.njust_sampling import sample_negatives

        rows, labels, papers = [], [], []
        for example in examples:
            document = example.document
            citances = [query.text for query in document.queries]
            cosines = context.vectors(self.vectors).cosines(citances, document.sentences)
            if self.sampling == "random":
                cosines = context.rng(document.id).random((len(citances), len(document.sentences)))
            pairs = self._rows(document, context) if citances else np.empty(0)
            for query, link in example.spans():
                negatives = sample_negatives(cosines[query], link.sentences, self.negatives)
                rows.append(
                    self._whole_text_row(citances[query], document.text(link.sentences), context)
                )
                rows.append(pairs[query, negatives])
                labels += [True] + [False] * len(negatives)
                papers += [document.id] * (1 + len(negatives))
        return np.vstack(rows).astype(np.float32), np.array(labels), papers

    def _rows(self, document: Document, context: Context) -> Array:
        """(queries, sentences, inputs)"""
        from sumlab.methods.learning.feature_matrices import pair_matrix

        if self.neural:
            return self._vector_pairs(
                [q.text for q in document.queries], document.sentences, context
            )
        return pair_matrix(document, context, ["njust"])[..., :9]

    def _whole_text_row(self, citance: str, cited: str, context: Context) -> Array:
        if self.neural:
            return self._vector_pairs([citance], [cited], context)[0]
        import numpy as np

        from sumlab.text.njust_similarities import nine_similarities

        word2vec, fasttext = (context.vectors(need.name) for need in VECTORS)
        return np.hstack(
            [*nine_similarities([words(citance)], [words(cited)], word2vec, fasttext).values()]
        )

    def _vector_pairs(self, citances: list[str], texts: list[str], context: Context) -> Array:
        import numpy as np

        vectors = context.vectors(self.vectors)
        return np.concatenate(
            np.broadcast_arrays(vectors.means(citances)[:, None], vectors.means(texts)), -1
        )

    def _train(self, rows: Array, labels: Array, context: Context) -> Any:
        if not self.neural:
            return fit_classifier(self.classifier, rows, labels, context.stream())
        from sumlab.methods.learning.njust_networks import fit_network

        optimizer, loss, _ = MLP_SETTINGS[self.vectors]
        return fit_network(
            "mlp", rows, labels[:, None], context.stream(), self.epochs, optimizer, loss
        )

    def _apply(self, classifier: Any, rows: Array) -> Array:
        if not self.neural:
            return probabilities(classifier, rows)
        from sumlab.methods.learning.njust_networks import network_probabilities

        return network_probabilities("mlp", classifier, rows)[:, 0]
