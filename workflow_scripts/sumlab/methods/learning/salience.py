"""How much of a sentence a reference summary repeats."""

from functools import cache

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.language import Language
from sumlab.text.vector_space import ngrams


@cache
def bigram_precision(
    sentences: tuple[str, ...], references: tuple[str, ...], language: Language
) -> Array:
    """The share of each sentence's content bigrams that a reference has; kept for the next fold."""
    wanted = [set(ngrams(language.terms(reference), 2)) for reference in references]
    bigrams = [ngrams(language.terms(sentence), 2) for sentence in sentences]
    hits = np.array(
        [sum(gram in reference for reference in wanted for gram in grams) for grams in bigrams]
    )
    # One more in the divisor keeps a fragment with a single lucky bigram from scoring 1.
    return hits / (max(len(wanted), 1) * (np.array([len(grams) for grams in bigrams]) + 1))
