"""Looking up words in a table of vectors."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.rounding import product
from sumlab.text.language import words
from sumlab.text.vector_space import unit_rows


class WordVectors:
    def __init__(self, model: Mapping[str, Any]) -> None:
        self._index = {word: row for row, word in enumerate(model["words"])}
        self._vectors = model["vectors"]
        self.dimensions: int = self._vectors.shape[1]

    def rows(self, tokens: Sequence[str]) -> Array:
        """The vectors of the known tokens."""
        return self._vectors[[self._index[token] for token in tokens if token in self._index]]

    def unit_table(self, vocabulary: Sequence[str]) -> Array:
        """One unit vector a word; zero for an unknown one."""
        rows = np.array([self._index.get(word, -1) for word in vocabulary], int)
        return unit_rows(self._vectors[rows]) * (rows >= 0)[:, None]

    def means(self, texts: Sequence[str]) -> Array:
        """Each text's mean word vector; zero where no word is known."""
        means = np.zeros((len(texts), self.dimensions), np.float32)
        for row, text in enumerate(texts):
            if len(known := self.rows(words(text))):
                means[row] = known.mean(axis=0)
        return means

    def cosines(self, first: Sequence[str], second: Sequence[str]) -> Array:
        return product(unit_rows(self.means(first)), unit_rows(self.means(second)).T)
