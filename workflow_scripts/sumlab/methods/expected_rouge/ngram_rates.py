"""How often the training documents, and their references, hold each n-gram."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from sumlab.core.documents import Array
from sumlab.methods.expected_rouge.ngrams import Ngrams, look_up

# Rarer n-grams say little, and would be most of the model's size.
FEWEST_DOCUMENTS = 2
# An n-gram's rate starts from the mean rate, as if that had been seen in this many documents.
PRIOR_DOCUMENTS = 3

# By the order of the n-grams: what `rates_from` gives.
Rates: TypeAlias = dict[int, dict[str, Array]]


class NgramCounts(NamedTuple):
    """Sums over some documents, for each n-gram that they hold."""

    keys: Array
    # The documents that hold it; the share of their references that do; its mean count in those.
    sums: Array
    documents: int


def counts_in_document(grams: Ngrams, reference_counts: Array) -> NgramCounts:
    """Of one document. `reference_counts` is (references, n-grams)."""
    columns = [np.ones(len(grams.keys)), np.mean(reference_counts > 0, 0), reference_counts.mean(0)]
    return NgramCounts(grams.keys, np.column_stack(columns).astype(np.float32), 1)


def merged(counts: Sequence[NgramCounts]) -> NgramCounts:
    keys, rows = np.unique(np.concatenate([each.keys for each in counts]), return_inverse=True)
    columns = np.vstack([each.sums for each in counts]).T
    sums = np.column_stack([np.bincount(rows, column, len(keys)) for column in columns])
    return NgramCounts(keys, sums.astype(np.float32), sum(each.documents for each in counts))


def rates_from(counts: Sequence[NgramCounts]) -> dict[str, Array]:
    keys, sums, documents = merged(counts)
    means = sums.sum(axis=0)[1:] / max(sums[:, 0].sum(), 1)
    is_common = sums[:, 0] >= FEWEST_DOCUMENTS
    return {
        "keys": keys[is_common],
        "sums": sums[is_common],
        "means": means,
        "documents": np.array(documents),
    }


def rate_columns(keys: Array, rates: dict[str, Array]) -> Array:
    """For each n-gram: its idf, its rate in references, and its mean count there."""
    sums = look_up(keys, rates["keys"], rates["sums"])
    holding = sums[:, :1]
    idf = np.log((rates["documents"] + 1) / (holding + 1))
    smoothed = (sums[:, 1:] + PRIOR_DOCUMENTS * rates["means"]) / (holding + PRIOR_DOCUMENTS)
    return np.hstack([idf, smoothed])
