"""Our facet classifier: logistic regression on section, position and cue features, and on words."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import PositiveFloat

from sumlab.core.documents import Array
from sumlab.methods.base import Context, Declaration, Model, Need
from sumlab.methods.facets import FacetClassifier, Span
from sumlab.text.language import words

# Against the cited text's bag of words, which has unit length.
STRUCTURE_WEIGHT, CITANCE_WEIGHT = 0.1, 0.5
HIGHEST_THRESHOLD = 0.4


class Sumlab(FacetClassifier):
    c: PositiveFloat = 1
    # A facet is given where it is this many times as likely as usual, so rare ones get a chance.
    lift: PositiveFloat = 1.5
    # The F1 that the decisions are made for. Only `macro` uses `lift`.
    rule: Literal["macro", "micro"] = "macro"

    def declare(self) -> Declaration:
        return Declaration(environment="learning", needs=[Need("features", "structure")])

    def learn(self, spans: Sequence[Span], labels: Array, context: Context) -> Model:
        import numpy as np

        from sumlab.methods.learning.linear import fit_logistic
        from sumlab.methods.learning.vocabulary import vocabulary_of

        # A word of only a few papers gives their topic away, not a facet.
        papers: dict[str, list[str]] = {}
        for span in spans:
            papers.setdefault(span.document.id, []).extend(
                _stems(f"{span.text} {span.citance}", context)
            )
        structure = _structure(spans, context)
        model = {
            "vocabulary": vocabulary_of(list(papers.values()), min(5, len(papers) // 3)),
            "mean": structure.mean(axis=0),
            "spread": structure.std(axis=0) + 0.05,
            "shares": labels.mean(axis=0),
        }
        rows = _rows(spans, model, context)
        return model | {
            "weights": np.column_stack([fit_logistic(rows, y, self.c) for y in labels.T])
        }

    def predict(self, spans: Sequence[Span], context: Context) -> Array:
        from sumlab.methods.learning.linear import probability

        model = context.model
        if self.rule == "micro":
            # A label raises F1 where its chance is over half of that F1 (Lipton et al. 2014).
            # Always giving the most common facet scores about its share.
            thresholds = model["shares"].max() / 2
        else:
            thresholds = (model["shares"] * self.lift).clip(max=HIGHEST_THRESHOLD)
        relative = probability(model["weights"], _rows(spans, model, context)) / thresholds
        return (relative > 1) | (relative == relative.max(axis=1, keepdims=True))


def _stems(text: str, context: Context) -> list[str]:
    return [context.language.stem(word) for word in words(text)]


def _structure(spans: Sequence[Span], context: Context) -> Array:
    import numpy as np

    rows = []
    for span in spans:
        columns = context.features("structure", span.document).values()
        rows.append([column[list(span.sentences)].mean() for column in columns])
    return np.array(rows, float)


def _rows(spans: Sequence[Span], model: Model, context: Context) -> Any:
    from scipy.sparse import csr_array, hstack

    from sumlab.methods.learning.vocabulary import unit_bags

    structure = (_structure(spans, context) - model["mean"]) / model["spread"]
    cited = unit_bags([_stems(span.text, context) for span in spans], model["vocabulary"])
    citing = unit_bags([_stems(span.citance, context) for span in spans], model["vocabulary"])
    return hstack([csr_array(STRUCTURE_WEIGHT * structure), cited, CITANCE_WEIGHT * citing], "csr")
