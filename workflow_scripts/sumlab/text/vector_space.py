"""Bags of terms as matrices. Statistics come from one document, so no other can change a result."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.rounding import product

Terms = Sequence[Sequence[str]]


def count_terms(*groups: Terms) -> list[Array]:
    """One (texts, vocabulary) count matrix a group, over a shared vocabulary."""
    flat = [list(chain.from_iterable(group)) for group in groups]
    vocabulary = {term: column for column, term in enumerate(dict.fromkeys(chain(*flat)))}
    matrices = []
    for group, terms in zip(groups, flat, strict=True):
        matrix = np.zeros((len(group), len(vocabulary)), np.float32)
        rows = np.repeat(np.arange(len(group)), [len(text) for text in group])
        columns = np.fromiter(map(vocabulary.__getitem__, terms), int, len(terms))
        np.add.at(matrix, (rows, columns), np.float32(1))
        matrices.append(matrix)
    return matrices


def unit_rows(matrix: Array) -> Array:
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def idf(counts: Array) -> Array:
    return (np.log((1 + len(counts)) / (1 + (counts > 0).sum(axis=0))) + 1).astype(np.float32)


def tfidf(sentences: Terms) -> Array:
    (vectors,) = count_terms(sentences)
    vectors *= idf(vectors)
    return unit_rows(vectors)


def tfidf_cosine(queries: Array, sentences: Array) -> Array:
    """From counts, with sublinear term frequency and the sentences' idf."""
    weights = idf(sentences)
    asked, offered = (unit_rows(_log1p(counts) * weights) for counts in (queries, sentences))
    is_asked = queries.any(axis=0)
    return product(asked[:, is_asked], offered[:, is_asked].T)


def _log1p(counts: Array) -> Array:
    """In 64 bits, but only where there is a count."""
    logs, has_count = np.zeros_like(counts), counts > 0
    logs[has_count] = np.log1p(counts[has_count], dtype=float)
    return logs


def bm25(queries: Array, sentences: Array, k1: float = 1.2, b: float = 0.75) -> Array:
    """From query term weights and sentence counts, with Lucene's idf."""
    lengths, is_asked = sentences.sum(axis=1, keepdims=True), queries.any(axis=0)
    queries, sentences = queries[:, is_asked], sentences[:, is_asked]
    containing = (sentences > 0).sum(axis=0)
    weights = np.log(1 + (len(sentences) - containing + 0.5) / (containing + 0.5))
    damping = k1 * (1 - b + b * lengths / max(lengths.mean(), 1e-9))
    saturated = sentences * (k1 + 1) / np.maximum(sentences + damping, 1e-9)
    return product(queries * weights, saturated.T)


def ngrams(tokens: Sequence[str], n: int) -> list[str]:
    return [" ".join(tokens[start : start + n]) for start in range(len(tokens) - n + 1)]


def counts_of(wanted: Sequence[str], texts: Terms) -> Array:
    """(texts, distinct wanted terms)."""
    terms = list(dict.fromkeys(wanted))
    counts = np.zeros((len(texts), len(terms)))
    for row, text in enumerate(texts):
        if not set(terms).isdisjoint(text):
            counts[row] = list(map(text.count, terms))
    return counts
