"""Our summarizer: sentence salience learned from exact toplines. It sees the document alone."""

from collections.abc import Sequence

from pydantic import Field, PositiveInt

from sumlab.core.documents import Array, Document, Example
from sumlab.methods.base import TOPLINES, Context, Declaration, Model, Need
from sumlab.methods.summarizers import Summarizer


class Sumlab(Summarizer):
    compares_roughly = True

    features: tuple[str, ...] = Field(("structure",), min_length=1)  # tables of sentence features
    rounds: PositiveInt = 300

    def declare(self) -> Declaration:
        needs = [Need("features", name) for name in self.features]
        return Declaration(
            environment="learning",
            needs=needs,
            training_needs=[TOPLINES],
            requires=["references"],
            random=True,
            mem_mb=3000,
        )

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        """A topline passes over a good sentence that repeats another, so overlap counts as well."""
        import numpy as np

        from sumlab.methods.learning.feature_matrices import sentence_matrix
        from sumlab.methods.learning.salience import bigram_precision
        from sumlab.methods.learning.trees import fit_trees

        rows, targets = [], []
        for example in examples:
            if credit := context.topline_credit(example.document):
                overlap = bigram_precision(
                    (*example.document.sentences,), (*example.summaries(),), context.language
                )
                rows.append(sentence_matrix(example.document, context, self.features))
                targets.append((overlap + credit) / 2)
        return {
            "trees": fit_trees(
                np.vstack(rows), np.concatenate(targets), context.stream(), self.rounds, 20
            )
        }

    def predict(self, document: Document, context: Context) -> Array:
        from sumlab.methods.learning.feature_matrices import sentence_matrix
        from sumlab.methods.learning.trees import log_odds

        return log_odds(context.model["trees"], sentence_matrix(document, context, self.features))
