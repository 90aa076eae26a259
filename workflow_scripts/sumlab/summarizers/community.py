"""Our community summary: the sentences that some citance most probably cites."""

from typing import Literal

from sumlab.core.documents import Array, Document
from sumlab.core.errors import InputError
from sumlab.method import Context, Declaration, Need
from sumlab.summarizers import Summarizer

# A linker's probabilities sum to 1, but a training citance cites this many sentences on average.
SENTENCES_PER_SPAN = 1.5
MOST_COPIES, BIGRAMS, STEPS = 16, 0.7, 2000


class Community(Summarizer):
    compares_roughly = True

    linker: str = "sumlab"  # its scores must be probabilities
    # `expected` takes the set with the best expected ROUGE against all the cited sentences.
    selection: Literal["ranked", "expected"] = "ranked"

    def declare(self) -> Declaration:
        return Declaration(needs=[Need("linkers", self.linker)], requires=["queries"])

    def predict(self, document: Document, context: Context) -> Array:
        import numpy as np

        rows = [link.scores for link in context.links(self.linker, document)]
        chances = np.array(rows).reshape(-1, len(document.sentences)).clip(min=0)
        if (chances > 1).any():
            raise InputError(f"the scores of the linker '{self.linker}' are not probabilities")
        if self.selection == "ranked":
            return _cited_by_any(chances)
        cited = _cited_by_any((SENTENCES_PER_SPAN * chances).clip(max=1))
        return self._best_expected(cited, document, context)

    def _best_expected(self, cited: Array, document: Document, context: Context) -> Array:
        import numpy as np
        from scipy.special import pdtrc

        from sumlab.learning.extracts import scores_of_best_extract, weighted
        from sumlab.text.grams import ORDERS, Grams, Words

        words = Words(document.sentences, context.language)
        orders = {order: Grams(words, order) for order in ORDERS}
        # An n-gram's count in the cited sentences is taken to be Poisson.
        chances = {
            order: pdtrc(np.arange(MOST_COPIES), grams.total(cited[grams.sentence])[:, None])
            for order, grams in orders.items()
        }
        wanted, budget = weighted(orders, chances, BIGRAMS), self.selector_for(context).budget
        reference_tokens = float(cited @ words.lengths)
        return scores_of_best_extract(document.sentences, wanted, reference_tokens, budget, STEPS)


def _cited_by_any(chances: Array) -> Array:
    return 1 - (1 - chances).prod(axis=0)
