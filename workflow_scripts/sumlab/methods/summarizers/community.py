"""Our community summary: the sentences that some citance most probably cites."""

from typing import TYPE_CHECKING, Literal

from sumlab.core.documents import Array, Document
from sumlab.core.errors import InputError
from sumlab.methods.base import Context, Declaration, Need
from sumlab.methods.summarizers import Summarizer

if TYPE_CHECKING:
    from sumlab.methods.expected_rouge.ngrams import Ngrams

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
        from sumlab.methods.expected_rouge.ngrams import ORDERS, HashedWords, Ngrams
        from sumlab.methods.expected_rouge.sentence_scores import (
            expected_hits,
            scores_of_best_extract,
        )

        words = HashedWords(document.sentences, context.language)
        orders = {order: Ngrams(words, order) for order in ORDERS}
        chances = {n: _chances_of_copies(grams, cited) for n, grams in orders.items()}
        expected = expected_hits(orders, chances, BIGRAMS)
        budget = self.selector_for(context).budget
        reference_tokens = float(cited @ words.lengths)
        return scores_of_best_extract(document.sentences, expected, reference_tokens, budget, STEPS)


def _cited_by_any(chances: Array) -> Array:
    return 1 - (1 - chances).prod(axis=0)


def _chances_of_copies(grams: "Ngrams", cited: Array) -> Array:
    """[gram, k]: the chance that over k of its occurrences are cited, were they independent."""
    import numpy as np

    at_least = np.zeros((len(grams.keys), 1 + MOST_COPIES))
    at_least[:, 0] = 1
    gram, number = grams.copies(len(grams.gram))
    for occurrence in range(grams.counts.max(initial=0)):
        rows, chance = gram[number == occurrence], cited[grams.sentence[number == occurrence], None]
        at_least[rows, 1:] += chance * (at_least[rows, :-1] - at_least[rows, 1:])
    return at_least[:, 1:]
