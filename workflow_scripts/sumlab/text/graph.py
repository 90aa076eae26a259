"""Centrality in a graph of sentences."""

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.bags import MOST_DENSE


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
