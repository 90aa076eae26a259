"""Our linker: a listwise linear ranker over the whole paper, and trees on its best candidates.

Scores are probabilities over the paper's sentences, and a span takes those above a threshold.
"""

from collections.abc import Sequence

from pydantic import Field, PositiveFloat, PositiveInt

from sumlab.core.documents import Array, Document, Example
from sumlab.core.folds import groups_of
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.linkers import Linker


class Sumlab(Linker):
    compares_roughly = True

    features: tuple[str, ...] = Field(("lexical", "structure"), min_length=1)
    penalty: PositiveFloat = 100
    candidates: PositiveInt = 30
    rounds: PositiveInt = 300
    span: int = Field(5, ge=1, le=5)
    # With several, the threshold is set on papers that the ranker has not seen.
    threshold_folds: PositiveInt = 1

    def declare(self) -> Declaration:
        return Declaration(
            environment="learning",
            needs=[Need("features", name) for name in self.features],
            random=True,
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        from sumlab.methods.learning.feature_matrices import training_pairs

        lists, labels = training_pairs(examples, context, self.features)
        model = self._fit_ranker(lists, labels, context)
        groups = groups_of(examples)
        papers = [groups[example.document.id] for example in examples for _ in example.spans()]
        if self.threshold_folds > 1 and len(set(papers)) > 1:
            probabilities = self._out_of_fold(lists, labels, papers, context)
        else:
            probabilities = [self._probabilities(rows, model) for rows in lists]
        return model | {"threshold": self._threshold(probabilities, labels)}

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        from sumlab.methods.learning.feature_matrices import pair_matrix
        from sumlab.text.citance_terms import with_no_word_in_common

        lists = pair_matrix(document, context, self.features)
        scores = np.stack([self._probabilities(rows, context.model) for rows in lists])
        scores[with_no_word_in_common(document, context.language)] = -np.inf
        return scores

    def choose(self, scores: Array, context: Context) -> list[int]:
        ranked = super().choose(scores, context)
        return ranked[:1] + [k for k in ranked[1:] if scores[k] > context.model["threshold"]]

    def _fit_ranker(
        self, lists: Sequence[Array], labels: Sequence[Array], context: Context
    ) -> Model:
        import numpy as np

        from sumlab.methods.learning.listwise import fit_listwise
        from sumlab.methods.learning.trees import fit_trees

        weights = fit_listwise(lists, labels, self.penalty)
        best = [self._candidates(rows @ weights) for rows in lists]
        rows = np.vstack(_picked(lists, best))
        targets = np.concatenate(_picked(labels, best))
        trees = fit_trees(rows, targets, context.stream(), self.rounds, 40)
        return {"weights": weights, "trees": trees}

    def _out_of_fold(
        self, lists: Sequence[Array], labels: Sequence[Array], papers: list[str], context: Context
    ) -> list[Array]:
        """Each citance's probabilities from a ranker that has not seen its paper."""
        fold_of = {paper: k % self.threshold_folds for k, paper in enumerate(dict.fromkeys(papers))}
        rankers = {}
        for fold in set(fold_of.values()):
            kept = [k for k, paper in enumerate(papers) if fold_of[paper] != fold]
            rankers[fold] = self._fit_ranker(
                [lists[k] for k in kept], [labels[k] for k in kept], context
            )
        return [
            self._probabilities(rows, rankers[fold_of[paper]])
            for rows, paper in zip(lists, papers, strict=True)
        ]

    def _candidates(self, scores: Array) -> Array:
        return (-self.comparable(scores)).argsort(kind="stable")[: self.candidates]

    def _probabilities(self, rows: Array, model: Model) -> Array:
        import numpy as np

        from sumlab.methods.learning.listwise import softmax
        from sumlab.methods.learning.trees import log_odds

        linear = np.log(softmax(rows @ model["weights"]) + 1e-300)
        best = self._candidates(linear)
        combined = (linear[best] + log_odds(model["trees"], rows[best])) / 2
        # The other sentences keep their order, below every candidate.
        scores = linear - linear[best[-1]] + combined.min() - 1
        scores[best] = combined
        return self.comparable(softmax(scores))

    def _threshold(self, probabilities: Sequence[Array], labels: Sequence[Array]) -> float:
        """The threshold of the best expected F1 on the training citances.

        A logistic curve gives each candidate's chance of being right, which makes the choice
        steadier than a search for the best observed F1.
        """
        import numpy as np

        from sumlab.methods.learning.linear import fit_logistic, probability

        ranked = [(-of_citance).argsort(kind="stable")[: self.span] for of_citance in probabilities]
        ours = np.concatenate(_picked(probabilities, ranked))
        right = np.concatenate(_picked(labels, ranked))
        first = np.concatenate([np.arange(len(order)) == 0 for order in ranked])
        logs = np.log(ours + 1e-12)[:, None]
        chances = probability(fit_logistic(logs, right, 100), logs)
        wanted = sum(of_citance.sum() for of_citance in labels)

        def expected_f1(threshold: float) -> float:
            taken = first | (ours > threshold)
            return 2 * chances[taken].sum() / (taken.sum() + wanted)

        return float(max(np.linspace(0, 0.5, 201), key=expected_f1))


def _picked(by_citance: Sequence[Array], sentences: Sequence[Array]) -> list[Array]:
    return [values[kept] for values, kept in zip(by_citance, sentences, strict=True)]
