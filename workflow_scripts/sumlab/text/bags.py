"""A document's sentences as bags of terms, in memory that grows with its length alone."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.rounding import product, settled
from sumlab.text.vector_space import tfidf

# Up to this many sentences, dense matrices are faster than even loading SciPy's sparse ones.
MOST_DENSE = 1000
_ROWS_AT_ONCE = 250


class Bags(NamedTuple):
    """The entries of a (sentences, terms) matrix that are not zero, in the order of the rows."""

    rows: Array
    columns: Array
    values: Array
    shape: tuple[int, int]

    @classmethod
    def counting(cls, sentences: Sequence[Sequence[str]]) -> "Bags":
        """Terms are numbered in the order in which they first stand."""
        terms = list(chain(*sentences))
        numbers = dict(zip(dict.fromkeys(terms), count()))
        columns = np.fromiter(map(numbers.__getitem__, terms), np.int64, len(terms))
        rows = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
        cells, counts = np.unique(rows * len(numbers) + columns, return_counts=True)
        rows, columns = np.divmod(cells, len(numbers))
        return cls(rows, columns, counts.astype(np.float32), (len(sentences), len(numbers)))

    def tfidf(self) -> "Bags":
        """From counts to rows of unit length."""
        idf = np.log((1 + self.shape[0]) / (1 + self._sentences_with_term())) + 1
        weights = self.values * idf.astype(np.float32)[self.columns]
        lengths = np.sqrt(np.bincount(self.rows, weights**2)).astype(np.float32)
        return self._replace(values=weights / lengths[self.rows])

    def matrix(self) -> Any:
        """NumPy's for a short document, and SciPy's sparse one for a long one."""
        if self.shape[0] > MOST_DENSE:
            from scipy.sparse import csr_array

            return csr_array((self.values, (self.rows, self.columns)), self.shape)
        matrix = np.zeros(self.shape, np.float32)
        matrix[self.rows, self.columns] = self.values
        return matrix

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


def tfidf_matrix(sentences: Sequence[Sequence[str]]) -> Any:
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
