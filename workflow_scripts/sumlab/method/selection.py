"""The one selector: it applies the budget, redundancy control, ties and document order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array
from sumlab.core.errors import InputError
from sumlab.text.bags import dense, tfidf_matrix
from sumlab.text.language import Language, first_words, length, words
from sumlab.text.vectorspace import ngrams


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
    overflow: str = (
        "skip"  # a sentence that does not fit is passed over, ends the summary, or is cut
    )
    redundancy: float | None = None  # the highest tf-idf cosine with a sentence already taken
    block_trigrams: bool = (
        False  # no sentence may share three words in a row with one already taken
    )

    def select(self, sentences: Sequence[str], scores: Array, language: Language) -> dict[int, str]:
        """Take sentences best first. Returns their texts by position, in document order."""
        # No cosine is above 1, though rounding could put that of two equal sentences there.
        vectors = None
        if self.redundancy is not None and self.redundancy < 1:
            vectors = tfidf_matrix([language.terms(sentence) for sentence in sentences])
        chosen: dict[int, str] = {}
        trigrams: set[str] = set()
        room = self.budget.words
        for position in ranking(scores):
            if room <= 0 or len(chosen) == self.budget.sentences:
                break
            text, cost = sentences[position], length(sentences[position])
            if (cost > room and self.overflow == "skip") or not any(map(str.isalnum, text)):
                continue
            if vectors is not None and chosen:
                cosines = vectors[[*chosen]] @ dense(vectors[position])
                if (cosines > self.redundancy).any():
                    continue
            new_trigrams = set(ngrams(words(text), 3)) if self.block_trigrams else set()
            if new_trigrams & trigrams:
                continue
            if cost > room and self.overflow == "stop":
                break
            chosen[position] = text if cost <= room else first_words(text, room).strip()
            trigrams |= new_trigrams
            room -= cost
        return dict(sorted(chosen.items()))

    def still_open(self, lengths: Array, order: Sequence[int]) -> Array:
        """For a method that ranks step by step: which sentences could follow those in `order`."""
        room = self.budget.words - lengths[list(order)].sum()
        may_drop_some = self.redundancy is not None or self.block_trigrams
        if len(order) >= self.budget.sentences and not may_drop_some:
            return np.zeros(len(lengths), bool)
        return lengths <= room if self.overflow == "skip" else np.full(len(lengths), room > 0)


def scores_for(order: Sequence[int], count: int) -> Array:
    """Scores that make the selector take these sentences in this order, and no other."""
    scores = np.full(count, -np.inf)
    scores[list(order)] = -np.arange(len(order))
    return scores
