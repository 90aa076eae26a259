"""Summarizers. Each file here is one method."""

from inspect import get_annotations
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from sumlab.core.budget import Budget
from sumlab.core.documents import Array, Document, Summary
from sumlab.method import Context, Method

if TYPE_CHECKING:
    from sumlab.method.selection import Selector


class Summarizer(Method):
    words: int | None = Field(None, gt=0)  # a budget below the study's
    sentences: int | None = Field(None, gt=0)
    redundancy: float | None = Field(None, gt=0, le=1)  # the highest cosine between two sentences
    overflow: Literal["skip", "stop", "cut"] = "skip"  # for a sentence that does not fit
    block_trigrams: bool = False

    def predict(self, document: Document, context: Context) -> "Array | list[float]":
        """A score for each sentence; -inf rules one out."""
        raise NotImplementedError

    @property
    def asked_budget(self) -> Budget:
        return Budget.of(self.words, self._shared("sentences"))

    def budget(self, context: Context) -> int:
        return min(self.words or context.words, context.words)

    def selector_for(self, context: Context) -> "Selector":
        from sumlab.method.selection import Selector

        sentences = min(self.asked_budget.sentences, context.sentences)
        return Selector(
            Budget(self.budget(context), sentences),
            self._shared("overflow"),
            self.redundancy,
            self._shared("block_trigrams"),
        )

    def run(self, document: Document, context: Context) -> Summary:
        return self.output_from(self.predict(document, context), document, context)

    def output_from(self, predicted: object, document: Document, context: Context) -> Summary:
        from sumlab.method.selection import checked_scores

        scores = checked_scores(predicted, (len(document.sentences),))
        selector = self.selector_for(context)
        chosen = selector.select(document.sentences, self.comparable(scores), context.language)
        return Summary("\n".join(chosen.values()), tuple(chosen), tuple(scores.tolist()))

    def _shared(self, name: str) -> Any:
        """A method that defines this name itself means something of its own by it."""
        subclasses = type(self).__mro__[: type(self).__mro__.index(Summarizer)]
        if any(name in vars(kind) or name in get_annotations(kind) for kind in subclasses):
            return Summarizer.model_fields[name].default
        return getattr(self, name)
