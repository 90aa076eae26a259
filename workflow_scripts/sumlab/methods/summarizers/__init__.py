"""Summarizers. Each file here is one method."""

from inspect import formatannotation
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from sumlab.core.budget import Budget
from sumlab.core.documents import Array, Document, Summary
from sumlab.core.errors import InputError
from sumlab.methods.base import Context, Method, Model

if TYPE_CHECKING:
    from sumlab.methods.selection import Selector

# What becomes of a sentence that does not fit: it is passed over, ends the summary, or is cut.
Overflow = Literal["skip", "stop", "cut"]


class Summarizer(Method):
    """Define `predict` for an extract, or `write` for any other text."""

    words: int | None = Field(None, gt=0)  # a budget below the study's
    sentences: int | None = Field(None, gt=0)
    redundancy: float | None = Field(None, gt=0, le=1)  # the highest cosine between two sentences
    overflow: Overflow = "skip"
    block_trigrams: bool = False

    @classmethod
    def __pydantic_init_subclass__(cls, **keywords: Any) -> None:
        """sumlab applies the settings above, so none may stand for a parameter of a method."""
        super().__pydantic_init_subclass__(**keywords)
        for name, shared in Summarizer.model_fields.items():
            if cls.model_fields[name].annotation != shared.annotation:
                raise InputError(
                    f"{cls.__name__}: all summarizers have a setting `{name}`, of another type. "
                    "Rename your parameter; or, to change only that setting's default, give it "
                    f"the type {formatannotation(shared.annotation)}"
                )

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
        return Budget.of(self.words, self.sentences)

    def budget(self, context: Context) -> int:
        return min(self.words or context.words, context.words)

    def selector_for(self, context: Context) -> "Selector":
        from sumlab.methods.selection import Selector

        budget = self.asked_budget.within(Budget(context.words, context.sentences))
        return Selector(budget, self.overflow, self.redundancy, self.block_trigrams)
