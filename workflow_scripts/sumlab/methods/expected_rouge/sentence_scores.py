"""From the chances of n-grams to a summarizer's scores."""

from collections.abc import Mapping, Sequence

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array
from sumlab.methods.expected_rouge.ngrams import Ngrams
from sumlab.methods.expected_rouge.search import ExpectedHits, best_extract
from sumlab.methods.selection import scores_for
from sumlab.text.language import length


def expected_hits(
    grams: Mapping[int, Ngrams], chances: Mapping[int, Array], bigrams: float
) -> list[ExpectedHits]:
    """`bigrams` is the weight of ROUGE-2 in the objective, and ROUGE-1 has the rest."""
    weights = {1: 1 - bigrams, 2: bigrams}
    return [
        ExpectedHits(grams[n], chances[n] * weights[n] / max(weights.values())) for n in weights
    ]


def scores_of_best_extract(
    sentences: Sequence[str],
    expected: Sequence[ExpectedHits],
    reference_tokens: float,
    budget: Budget,
    steps: int,
) -> Array:
    """Scores that make the selector take the set with the best expected ROUGE."""
    costs = np.array([length(sentence) for sentence in sentences], np.int64)
    best = best_extract(expected, costs, reference_tokens, budget, steps).sentences
    if best:
        return scores_for(best, len(sentences))
    # Nothing fits, or no hit is expected. The selector may still take or cut the likeliest.
    return sum(
        (np.bincount(grams.sentence, hits[grams.gram, 0], len(costs)) for grams, hits in expected),
        np.zeros(len(costs)),
    )
