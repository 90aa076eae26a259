"""Vázquez et al. 2019: a genetic algorithm maximizes coverage x position."""

from typing import Literal

from sumlab.core.documents import Document, Summary
from sumlab.core.errors import InputError
from sumlab.methods.base import EQUATIONS, Context, Declaration
from sumlab.methods.position.formula import PUBLISHED, check, check_finite, evaluate
from sumlab.methods.summarizers import Summarizer


class Genetic(Summarizer):
    position: str = "eq4"  # an equation's name, or a formula
    unit: Literal["1gram", "2gram", "3gram"] = "1gram"

    @property
    def learned(self) -> bool:
        return self.position.isidentifier() and self.position not in (*PUBLISHED, "i", "n")

    def declare(self) -> Declaration:
        if self.overflow == "stop" or self.block_trigrams or self.redundancy:
            raise InputError(
                "the genetic search takes no `overflow: stop`, `block_trigrams` or `redundancy`"
            )
        if self.learned:
            return Declaration(
                needs=[EQUATIONS], requires=["references"], random=True, equation=self.position
            )
        check(PUBLISHED.get(self.position, self.position))
        return Declaration(random=True, equation=self.position)

    def predict(self, document: Document, context: Context) -> Summary:
        import numpy as np

        from sumlab.methods.position import genetic
        from sumlab.text.language import first_words
        from sumlab.text.tokens import Tokenizer

        formulas = context.equations(document) if self.learned else PUBLISHED
        count, budget, language = (
            len(document.sentences),
            self.selector_for(context).budget,
            context.language,
        )
        weights = evaluate(
            formulas.get(self.position, self.position), np.arange(1, count + 1), count
        )
        if not self.learned:
            check_finite(self.position, weights)
        tokenizer = Tokenizer("unicode", True, language.stopwords, language=language.code)
        landscape = genetic.build_landscape(
            document.sentences,
            weights,
            int(self.unit[0]),
            budget,
            self.overflow == "cut",  # the paper fills past the budget, and cuts the text there
            tokenizer,
        )
        seed = context.stream(document.id)
        chosen = genetic.evolve(landscape, *genetic.search_size(count), seed).tolist()
        return Summary(first_words(document.text(chosen), budget.words).strip(), tuple(chosen))
