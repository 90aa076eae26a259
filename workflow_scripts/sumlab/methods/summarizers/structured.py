"""A paper's problem, approach and outcome, learned from ACLSum (Takeshita et al. 2024)."""

from collections.abc import Sequence

from pydantic import Field

from sumlab.core.documents import Document, Example, Model, Summary
from sumlab.core.errors import InputError
from sumlab.methods.aspects import ASPECTS
from sumlab.methods.base import Context, Declaration
from sumlab.methods.summarizers import Summarizer


class Structured(Summarizer):
    comes_trained = True

    redundancy: float | None = Field(default=0.5, gt=0, le=1)

    def declare(self) -> Declaration:
        return Declaration(by_text=True)

    def fit(self, examples: Sequence[Example], context: Context) -> Model:
        """A corpus that marks the aspects gets its own model, as the packaged one saw ACLSum."""
        from sumlab.methods.aspects.model import fit_aspects, marks

        marked = [example for example in examples if marks(example).any()]
        return fit_aspects(marked, context.language) if len(marked) > 1 else {}

    def open_model(self, context: Context) -> Model:
        from sumlab.methods.aspects.model import PACKAGED
        from sumlab.tables.models import load_model

        if not context.model and context.language.code != "en":
            raise InputError("its packaged model reads only English; name another method")
        return context.model or load_model(PACKAGED)

    def predict(self, document: Document, context: Context) -> Summary:
        from sumlab.methods.aspects.choosing import Chooser
        from sumlab.methods.aspects.conventions import adjusted
        from sumlab.methods.aspects.features import analyse
        from sumlab.methods.aspects.model import aspect_chances

        is_foreign = context.language.is_foreign(" ".join(document.sentences[:100]))
        context.notice("may be poor, as their texts seem to be in another language", is_foreign, 1)
        paper = analyse(document, context.language)
        if paper is None:
            return Summary("", (), parts=dict.fromkeys(ASPECTS, ()))
        sentences = [document.sentences[position] for position in paper.positions]
        chances = adjusted(aspect_chances(context.model, paper), sentences, paper)
        chooser = Chooser(sentences, paper.roles.argmax(axis=1), chances, context.language)
        chosen = chooser.choose(self.selector_for(context))
        parts = {
            name: tuple(paper.positions[row] for row in part)
            for name, part in zip(ASPECTS, chosen, strict=True)
        }
        text = "\n".join(line for part in chosen for line in part.values())
        return Summary(text, sum(parts.values(), ()), parts=parts)
