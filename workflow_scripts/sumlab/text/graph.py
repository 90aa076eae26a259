"""Centrality in a graph of sentences."""

from functools import lru_cache
from typing import Any

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.language import Language
from sumlab.text.vector_space import MOST_DENSE, Bags


def pagerank(weights: Array, damping: float) -> Array:
    """`weights` is symmetric, with no loop. It is overwritten, as a long document's takes 200 MB.

    A sentence without an edge links to every sentence, which only scales the ranks. So they are
    proportional to `totals * x`, where (diag(totals) - damping * weights) x = 1.
    """
    totals = weights.sum(axis=1)
    totals[totals == 0] = 1
    system = np.multiply(weights, -damping, out=weights)
    np.fill_diagonal(system, totals)
    if len(system) <= MOST_DENSE:
        ranks = totals * np.linalg.solve(system, np.ones(len(system)))
    else:
        from scipy.sparse import diags_array
        from scipy.sparse.linalg import cg

        ranks = totals * cg(system, np.ones(len(system)), rtol=1e-13, M=diags_array(1 / totals))[0]
    return ranks / ranks.sum()


@lru_cache(1)
def similarity_graph(sentences: tuple[str, ...], language: Language, threshold: float) -> Any:
    """Sparse, with the tf-idf cosines above the threshold. A sentence is like itself."""
    from scipy.sparse import csr_array

    cosines = Bags.counting(language.terms_of(sentences)).tfidf().overlaps()
    np.fill_diagonal(cosines, 1)
    cosines[cosines <= threshold] = 0
    return csr_array(cosines, dtype=float)


def biased_pagerank(weights: Any, jumps: Array, bias: float) -> Array:
    """At each step, the walk jumps with the chance `bias`, and else follows an edge."""
    totals, ranks, change = weights.sum(axis=1), jumps, 1.0
    while change > 1e-14:
        ranks, before = bias * jumps + (1 - bias) * (weights @ (ranks / totals)), ranks
        change = np.abs(ranks - before).sum()
    return ranks
