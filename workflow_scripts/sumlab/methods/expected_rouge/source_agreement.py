"""How many of a document's sources say the same."""

import numpy as np

from sumlab.core.documents import Array
from sumlab.methods.expected_rouge.ngrams import Ngrams


def share_of_sources(grams: Ngrams, sources: Array) -> Array:
    """For each n-gram: the share of the sources that have it."""
    pairs = np.unique(grams.gram << 32 | sources[grams.sentence])
    return np.bincount(pairs >> 32, minlength=len(grams.keys)) / len(np.unique(sources))


def source_columns(orders: dict[int, Ngrams], sources: Array) -> Array:
    """For each sentence: how far other sources agree with it, and its place in its own."""
    count, alone, columns = len(sources), 1 / len(np.unique(sources)), []
    for grams in orders.values():
        agreed = np.bincount(
            grams.sentence, share_of_sources(grams, sources)[grams.gram] - alone, count
        )
        columns += [agreed, agreed / (grams.sentence_lengths + 1)]
    _, firsts, which, sizes = np.unique(sources, True, True, True)
    place = np.arange(count) - firsts[which]
    return np.column_stack([*columns, place, place / sizes[which], sizes[which]]).astype(np.float32)
