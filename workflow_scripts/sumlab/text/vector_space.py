"""Texts as vectors of terms: counts, tf-idf and BM25.

Statistics come from one document, so no other can change a result.
"""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.rounding import product, settled
from sumlab.text.language import BREAK, STOP_WORD, Language

Terms = Sequence[Sequence[str]]  # those of each text
# Up to this many sentences, dense matrices are faster than even loading SciPy's sparse ones.
MOST_DENSE = 1000
_ROWS_AT_ONCE = 250


class Bags(NamedTuple):
    """The entries of a (sentences, terms) matrix that are not zero, in the order of the rows.

    Their memory grows with a document's length alone.
    """

    rows: Array
    columns: Array
    values: Array
    shape: tuple[int, int]

    @classmethod
    def counting(cls, sentences: Terms) -> "Bags":
        """Terms are numbered in the order in which they first stand."""
        terms = list(chain(*sentences))
        numbers = dict(zip(dict.fromkeys(terms), count()))
        columns = np.fromiter(map(numbers.__getitem__, terms), np.int64, len(terms))
        rows = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
        return cls._summing(rows, columns, (len(sentences), len(numbers)))

    @classmethod
    def of_sentences(cls, sentences: Sequence[str], language: Language) -> "Bags":
        """The same as `counting` their terms, with one look-up for each word."""
        keys = np.fromiter(language.term_keys(sentences), np.int64)
        is_term = (keys != STOP_WORD) & (keys != BREAK)
        rows, keys = np.cumsum(keys == BREAK)[is_term], keys[is_term]
        distinct, which = np.unique(keys, return_inverse=True)
        firsts = np.full(len(distinct), len(keys))
        np.minimum.at(firsts, which, np.arange(len(keys)))
        numbers = firsts.argsort().argsort()
        return cls._summing(rows, numbers[which], (len(sentences), len(distinct)))

    @classmethod
    def _summing(cls, rows: Array, columns: Array, shape: tuple[int, int]) -> "Bags":
        cells, counts = np.unique(rows * shape[1] + columns, return_counts=True)
        rows, columns = np.divmod(cells, shape[1])
        return cls(rows, columns, counts.astype(np.float32), shape)

    def times_idf(self) -> "Bags":
        weights = _idf(self._sentences_with_term(), self.shape[0])
        return self._replace(values=self.values * weights[self.columns])

    def tfidf(self) -> "Bags":
        """From counts to rows of unit length."""
        weights = self.times_idf().values
        lengths = np.sqrt(np.bincount(self.rows, weights**2)).astype(np.float32)
        return self._replace(values=weights / lengths[self.rows])

    def array(self) -> Array:
        array = np.zeros(self.shape, np.float32)
        array[self.rows, self.columns] = self.values
        return array

    def dense_tfidf(self) -> Array:
        """`tfidf` sums a row's length in another order, which would change the last bit of the
        features that stored models have learned from."""
        return unit_rows(self.times_idf().array())

    def matrix(self) -> Any:
        """NumPy's for a short document, and SciPy's sparse one for a long one."""
        if self.shape[0] <= MOST_DENSE:
            return self.array()
        from scipy.sparse import csr_array

        return csr_array((self.values, (self.rows, self.columns)), self.shape)

    def overlaps(self) -> Array:
        """The dot product of every two sentences, and 0 for a sentence with itself."""
        is_shared = self._sentences_with_term() > 1
        kept, numbers = is_shared[self.columns], np.cumsum(is_shared) - 1
        shape = self.shape[0], int(is_shared.sum())
        shared = Bags(self.rows[kept], numbers[self.columns[kept]], self.values[kept], shape)
        matrix = shared.matrix()
        if isinstance(matrix, np.ndarray):
            matrix = matrix.astype(float)  # with its own transpose, it takes half the work
            products = product(matrix, matrix.T)
        else:
            products = np.empty((shape[0], shape[0]), np.float32)
            for start in range(0, shape[0], _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                products[rows] = (matrix[rows] @ matrix.T).toarray()
        np.fill_diagonal(products, 0)
        return products

    def _sentences_with_term(self) -> Array:
        return np.bincount(self.columns, minlength=self.shape[1])


def count_terms(queries: Terms, sentences: Terms) -> tuple[Array, Array]:
    """A (texts, terms) matrix for each of the two, with the same columns."""
    counts = Bags.counting([*queries, *sentences]).array()
    return counts[: len(queries)], counts[len(queries) :]


def unit_rows(matrix: Array) -> Array:
    lengths = np.linalg.norm(matrix, axis=-1, keepdims=True)
    return matrix / np.where(lengths > 0, lengths, 1)


def idf(counts: Array) -> Array:
    """Of each column of a (texts, terms) matrix."""
    return _idf((counts > 0).sum(axis=0), len(counts))


def _idf(texts_with_term: Array, texts: int) -> Array:
    """Smoothed, as scikit-learn's is."""
    return (np.log((1 + texts) / (1 + texts_with_term)) + 1).astype(np.float32)


def tfidf(sentences: Terms) -> Array:
    """Dense rows of unit length."""
    return Bags.counting(sentences).dense_tfidf()


def tfidf_matrix(sentences: Terms) -> Any:
    """Dense or sparse, as `Bags.matrix` is."""
    if len(sentences) <= MOST_DENSE:
        return tfidf(sentences)
    return Bags.counting(sentences).tfidf().matrix()


def dense(part: Any) -> Array:
    """Either kind of matrix, or a row or a column of one, as a NumPy array."""
    return part if isinstance(part, np.ndarray) else part.toarray()


def cosines_with(vectors: Any, other: Array) -> Array:
    """Of each row of either kind of matrix with one vector, all of unit length."""
    return settled(vectors @ other.astype(float))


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
    """How often each text has each distinct wanted term, as a (texts, terms) array."""
    terms = list(dict.fromkeys(wanted))
    counts = np.zeros((len(texts), len(terms)))
    for row, text in enumerate(texts):
        if not set(terms).isdisjoint(text):
            counts[row] = list(map(text.count, terms))
    return counts
