"""Bags of terms over a vocabulary that is fixed at training time."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sumlab.text.vector_space import Terms


def vocabulary_of(texts: Terms, fewest: int = 1) -> list[str]:
    """The terms that occur in at least `fewest` texts."""
    counts = Counter(term for text in texts for term in set(text))
    return sorted(term for term, count in counts.items() if count >= fewest)


def bag_counts(texts: Terms, vocabulary: Sequence[str]) -> csr_array:
    """A last, empty column keeps the matrix usable when the vocabulary is empty."""
    index = {term: column for column, term in enumerate(vocabulary)}
    cells = [(row, index[term]) for row, text in enumerate(texts) for term in text if term in index]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(cells)), (rows, columns)), (len(texts), len(vocabulary) + 1))


def unit_bags(texts: Terms, vocabulary: Sequence[str]) -> csr_array:
    """Binary bags of unit length."""
    present = bag_counts(texts, vocabulary).sign()
    return csr_array(present / np.sqrt(np.maximum(present.sum(axis=1), 1))[:, None])
