"""The one selector: it applies the budget, redundancy control, ties and document order."""

from collections.abc import Sequence

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.errors import InputError
from sumlab.text.language import Language
from sumlab.text.vectorspace import tfidf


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


def select(
    sentences: Sequence[str],
    scores: Array,
    budget: int,
    redundancy: float | None = None,
    language: Language | None = None,
) -> tuple[int, ...]:
    """Take sentences best first, passing over any that would exceed the budget or that has a
    tf-idf cosine above `redundancy` with one already taken."""
    vectors = None
    if redundancy is not None and language is not None:
        vectors = tfidf([language.terms(sentence) for sentence in sentences])
    chosen: list[int] = []
    for position in ranking(scores):
        length = len(sentences[position].split())
        if length > budget or not any(map(str.isalnum, sentences[position])):
            continue
        if vectors is not None and (vectors[chosen] @ vectors[position] > redundancy).any():
            continue
        chosen.append(position)
        budget -= length
    return tuple(sorted(chosen))


def scores_for(order: Sequence[int], count: int) -> Array:
    """Scores that make the selector take these sentences in this order, and no other."""
    scores = np.full(count, -np.inf)
    scores[list(order)] = -np.arange(len(order))
    return scores
