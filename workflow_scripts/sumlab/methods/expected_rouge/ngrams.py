"""A text's unigrams and bigrams, as numbers that are the same in every text and every run."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from hashlib import blake2b

import numpy as np

from sumlab.core.documents import Array
from sumlab.text.language import Language

ORDERS = (1, 2)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class HashedWords:
    """Each array has one value for each word of the sentences, in reading order."""

    def __init__(self, sentences: Sequence[str], language: Language) -> None:
        by_sentence = [language.words(sentence) for sentence in sentences]
        self.texts = [word for words in by_sentence for word in words]
        self.keys = np.fromiter(map(_keys_in(language), self.texts), np.uint64, len(self.texts))
        self.lengths = np.array([len(words) for words in by_sentence], np.int64)  # by sentence
        self.sentence = np.repeat(np.arange(len(sentences)), self.lengths)
        starts = np.cumsum(self.lengths) - self.lengths
        self.place = np.arange(len(self.keys)) - starts[self.sentence]


class Ngrams:
    """The distinct n-grams of one order, and where each occurs. None crosses a sentence's end."""

    def __init__(self, words: HashedWords, order: int) -> None:
        first_words = np.flatnonzero(words.place + order <= words.lengths[words.sentence])
        keys = words.keys[first_words]
        for offset in range(1, order):
            keys = keys * _MIXER + words.keys[first_words + offset]
        by_gram = np.argsort(keys, kind="stable")
        self.sentence_lengths = words.lengths
        self.keys, self._starts, self.counts = np.unique(
            keys[by_gram], return_index=True, return_counts=True
        )
        # One value for each occurrence. Those of one n-gram lie together, in reading order.
        self.word = first_words[by_gram]
        self.sentence = words.sentence[self.word]
        self.gram = np.repeat(np.arange(len(self.keys)), self.counts)

    def first(self, by_occurrence: Array) -> Array:
        return by_occurrence[self._starts]

    def largest(self, by_occurrence: Array) -> Array:
        return np.maximum.reduceat(by_occurrence, self._starts)

    def total(self, by_occurrence: Array) -> Array:
        return np.add.reduceat(by_occurrence, self._starts)

    def counts_of(self, keys: Array) -> Array:
        return look_up(keys, self.keys, self.counts)

    def copies(self, most: int) -> tuple[Array, Array]:
        """The n-gram and the number, from 0, of each of its first `most` occurrences."""
        numbers = np.arange(len(self.gram)) - self._starts[self.gram]
        return self.gram[numbers < most], numbers[numbers < most]


def look_up(keys: Array, sorted_keys: Array, values: Array) -> Array:
    """A key that is not among the sorted ones gets zeros."""
    found = np.zeros((len(keys), *values.shape[1:]), values.dtype)
    if len(sorted_keys):
        places = np.searchsorted(sorted_keys, keys).clip(max=len(sorted_keys) - 1)
        is_known = sorted_keys[places] == keys
        found[is_known] = values[places[is_known]]
    return found


@cache
def _keys_in(language: Language) -> Callable[[str], int]:
    @lru_cache(2**17)
    def key_of(word: str) -> int:
        return int.from_bytes(blake2b(language.stem(word).encode(), digest_size=8).digest())

    return key_of
