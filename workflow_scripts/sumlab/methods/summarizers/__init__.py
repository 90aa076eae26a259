"""Summarizers. Each file here is one method."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from sumlab.core.budget import Budget
from sumlab.core.documents import Array, Document, Summary
from sumlab.methods.base import Context, Method, Model

if TYPE_CHECKING:
    from sumlab.methods.selection import Selector

# What becomes of a sentence that does not fit: it is passed over, ends the summary, or is cut.
Overflow = Literal["skip", "stop", "cut"]
# A method may have a parameter of its own under one of these names. Its type then differs.
_MAY_BE_REUSED = ("sentences", "overflow", "block_trigrams")


class Summarizer(Method):
    """Define `predict` for an extract, or `write` for any other text."""

    words: int | None = Field(None, gt=0)  # a budget below the study's
    sentences: int | None = Field(None, gt=0)
    redundancy: float | None = Field(None, gt=0, le=1)  # the highest cosine between two sentences
    overflow: Overflow = "skip"
    block_trigrams: bool = False

    def predict(self, document: Document, context: Context) -> "Array | list[float] | Summary":
        """A score for each sentence; -inf rules one out. A search gives its summary instead."""
        raise NotImplementedError("a summarizer needs `predict` or `write`")

    def write(self, document: Document, context: Context) -> str:
        raise NotImplementedError

    def reads_query(self, model: Model) -> bool:
        """Whether it heeds a document's query, although its declaration requires none."""
        return False

    @property
    def asked_budget(self) -> Budget:
        return Budget.of(self.words, self._setting("sentences"))

    def budget(self, context: Context) -> int:
        return min(self.words or context.words, context.words)

    def selector_for(self, context: Context) -> "Selector":
        from sumlab.methods.selection import Selector

        return Selector(
            self.asked_budget.within(Budget(context.words, context.sentences)),
            self._setting("overflow"),
            self.redundancy,
            self._setting("block_trigrams"),
        )

    def ignored_settings(self) -> list[str]:
        return [
            f"its `{name}` has another type than the setting that all summarizers share, so "
            "sumlab does not apply it; give it that type, or another name"
            for name in _MAY_BE_REUSED
            if self._is_reused(name)
        ]

    def _is_reused(self, name: str) -> bool:
        return type(self).model_fields[name].annotation != Summarizer.model_fields[name].annotation

    def _setting(self, name: str) -> Any:
        default = Summarizer.model_fields[name].default
        return default if self._is_reused(name) else getattr(self, name)
