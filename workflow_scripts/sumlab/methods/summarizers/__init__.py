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
    """The base class of summarizers. Define `predict` for an extract, or `write` for other texts.

    Each field of a subclass is a typed parameter. Define `fit` to learn from examples, and
    `declare` to use other systems or ask for resources.

    Parameters
    ----------
    words : int, optional
        A budget in words, below the study's.
    sentences : int, optional
        A budget in sentences.
    redundancy : float, optional
        The highest cosine that two sentences of an extract may have.
    overflow : {"skip", "stop", "cut"}
        Whether a sentence that does not fit is passed over, ends the summary, or is cut. A written
        text is held to the budget only under "cut".
    block_trigrams : bool
        Whether a sentence is passed over if it repeats three words in a row of the summary.

    Examples
    --------
    >>> import sumlab
    >>> class Mentions(sumlab.Summarizer):
    ...     word: str = "dam"
    ...     def predict(self, document, context):
    ...         return [sentence.count(self.word) for sentence in document.sentences]
    >>> sumlab.summarize("The dam held. The mill closed.", Mentions(word="mill", sentences=1)).text
    'The mill closed.'
    """

    words: int | None = Field(default=None, gt=0)
    sentences: int | None = Field(default=None, gt=0)
    redundancy: float | None = Field(default=None, gt=0, le=1)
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
        """The summary as a text, which sumlab cuts into sentences."""
        raise NotImplementedError

    def reads_query(self, model: Model) -> bool:
        """Whether it heeds a document's query, although its declaration requires none."""
        return False

    @property
    def asked_budget(self) -> Budget:
        return Budget.of(self.words, self.sentences)

    def budget(self, context: Context) -> int:
        """The most words that its summary may have."""
        return min(self.words or context.words, context.words)

    def selector_for(self, context: Context) -> "Selector":
        from sumlab.methods.selection import Selector

        budget = self.asked_budget.within(Budget(context.words, context.sentences))
        return Selector(budget, self.overflow, self.redundancy, self.block_trigrams)
