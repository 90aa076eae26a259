"""The one selector: it applies the budget, redundancy control, ties and document order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array, Summary
from sumlab.core.errors import InputError
from sumlab.text.language import Language, first_words, is_longer, length, words
from sumlab.text.vector_space import cosines_with, dense, ngrams, tfidf_matrix


def checked_scores(scores: object, shape: tuple[int, ...]) -> Array:
    given = np.asarray(scores)
    if given.shape != shape:
        raise InputError(f"it returned scores of shape {given.shape}, not {shape}")
    if given.dtype.kind in "iuO" and any(
        isinstance(v, int) and abs(v) > 2**53 for v in given.ravel().tolist()
    ):
        # Floats cannot tell such whole numbers apart, but their ranks keep the order.
        ranks = np.unique(given, return_inverse=True)[1].reshape(shape)
        given = np.where(given == -np.inf, -np.inf, ranks)
    array = given.astype(float)
    if np.isnan(array).any():
        raise InputError("it returned NaN; use -inf for a sentence that must not be chosen")
    return array


def ranking(scores: Array) -> list[int]:
    """Best first, without the -inf. Ties go to the earlier sentence."""
    order = np.argsort(-scores, kind="stable")
    return order[scores[order] > -np.inf].tolist()


@dataclass(frozen=True)
class Selector:
    budget: Budget
    overflow: str = "skip"  # a sentence that does not fit is passed over, stops the rest, or is cut
    redundancy: float | None = None  # the highest tf-idf cosine with a sentence already taken
    block_trigrams: bool = False  # no two sentences may share three words in a row

    def select(self, sentences: Sequence[str], scores: Array, language: Language) -> dict[int, str]:
        """Take sentences best first. Returns their texts by position, in document order."""
        extract = Extract(self, sentences, language)
        for position in ranking(scores):
            if extract.is_full:
                break
            extract.offer(position)
        return dict(sorted(extract.chosen.items()))

    def summary(self, sentences: Sequence[str], scores: Array, language: Language) -> Summary:
        """The selected sentences, one a line, with the scores that chose them."""
        chosen = self.select(sentences, scores, language)
        return Summary("\n".join(chosen.values()), tuple(chosen), tuple(scores.tolist()))


class Extract:
    """A summary that is being filled. A method that ranks step by step fills one itself."""

    def __init__(self, selector: Selector, sentences: Sequence[str], language: Language) -> None:
        self.selector, self.sentences = selector, sentences
        self.chosen: dict[int, str] = {}  # in the order in which they were taken
        self._room, self._trigrams = selector.budget.words, set[str]()
        self._vectors = None
        # No cosine is above 1, though rounding could put that of two equal sentences there.
        if selector.redundancy is not None and selector.redundancy < 1:
            self._vectors = tfidf_matrix([language.terms(sentence) for sentence in sentences])

    @property
    def is_full(self) -> bool:
        return self._room <= 0 or len(self.chosen) == self.selector.budget.sentences

    @cached_property
    def lengths(self) -> Array:
        return np.array([length(text) for text in self.sentences])

    def has_room_for(self) -> Array:
        """A mask of the sentences."""
        fits = self.lengths <= self._room if self.selector.overflow == "skip" else True
        return (self.lengths > 0) & fits & (not self.is_full)

    def offer(self, position: int) -> bool:
        """Whether the sentence was taken."""
        text, overflow = self.sentences[position], self.selector.overflow
        if (overflow == "skip" and is_longer(text, self._room)) or not any(map(str.isalnum, text)):
            return False
        cost = length(text)
        trigrams = set(ngrams(words(text), 3)) if self.selector.block_trigrams else set()
        if trigrams & self._trigrams or self._is_redundant(position):
            return False
        is_taken = cost <= self._room or overflow == "cut"
        if is_taken:
            self.chosen[position] = (
                text if cost <= self._room else first_words(text, self._room).strip()
            )
            self._trigrams |= trigrams
        self._room -= cost
        return is_taken

    def scores(self) -> Array:
        return scores_for(list(self.chosen), len(self.sentences))

    def _is_redundant(self, position: int) -> bool:
        if self._vectors is None or not self.chosen:
            return False
        cosines = cosines_with(self._vectors[[*self.chosen]], dense(self._vectors[position]))
        return bool((cosines > self.selector.redundancy).any())


def scores_for(order: Sequence[int], count: int) -> Array:
    """Scores that make the selector take these sentences in this order, and no other."""
    scores = np.full(count, -np.inf)
    scores[list(order)] = -np.arange(len(order))
    return scores
