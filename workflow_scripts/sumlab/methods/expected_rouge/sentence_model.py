"""How much of a sentence a reference repeats: a ridge model of its words, then trees."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from sumlab.core.documents import Array
from sumlab.core.rounding import dot, product
from sumlab.methods.base import Model
from sumlab.methods.expected_rouge.ngrams import Ngrams
from sumlab.methods.learning.linear import sigmoid
from sumlab.methods.learning.similarity_forms import log_ranks
from sumlab.methods.learning.trees import fit_trees, log_odds

BUCKETS = 2**16
PENALTY = 5.0
TOLERANCE = 1e-6
ROUNDS = 150
# Nothing is left to chance here, as a sentence's score moves all of its n-grams at once.
TREES = {"extra_trees": False, "feature_fraction": 1.0}


class SentenceFeatures(NamedTuple):
    """What the sentence model reads of one document, with a row for each sentence."""

    bags: Any  # sparse: the hashed n-grams, and then any embedding
    features: Array


def sentence_features(
    orders: Sequence[Ngrams], features: Array, embeddings: "Array | None"
) -> SentenceFeatures:
    count = len(features)
    rows = np.concatenate([grams.sentence for grams in orders]).astype(np.int32)
    columns = np.concatenate([(grams.keys % BUCKETS)[grams.gram] for grams in orders])
    weights = 1 / np.sqrt(np.bincount(rows, minlength=count)[rows], dtype=np.float32)
    bags = csr_array((weights, (rows, columns.astype(np.int32))), (count, BUCKETS))
    if embeddings is None:
        return SentenceFeatures(bags, features)
    cosines = product(embeddings, embeddings.T)
    np.fill_diagonal(cosines, 0)
    centrality = cosines.sum(axis=1) / max(count - 1, 1)
    meaning = [centrality, centrality - centrality.max(), np.tril(cosines).max(axis=1), cosines[0]]
    return SentenceFeatures(
        hstack([bags, csr_array(embeddings)], "csr"), np.column_stack([features, *meaning])
    )


def fit_sentence_model(
    documents: Sequence[SentenceFeatures], targets: Sequence[Array], folds: Array, seed: int
) -> tuple[Model, list[Array]]:
    """The model, and each document's `sentence_columns` from models that did not see it."""
    sizes = [len(target) for target in targets]
    bags, expected = vstack([each.bags for each in documents], "csr"), np.concatenate(targets)
    ends, fold_of_row = np.cumsum(sizes)[:-1], np.repeat(folds, sizes)
    held_out = [fold_of_row == fold for fold in np.unique(folds)]
    # Words are to explain which of a document's sentences are best, not which documents are easy.
    centred = np.concatenate([target - target.mean() for target in targets])
    by_words = np.zeros(len(expected))
    for rows in held_out:
        by_words[rows] = bags[rows] @ _ridge(bags[~rows], centred[~rows])
    inputs = np.vstack(
        [
            _with_word_score(each.features, scores)
            for each, scores in zip(documents, np.split(by_words, ends), strict=True)
        ]
    )
    margins = np.zeros(len(expected))
    for rows in held_out:
        trees = _trees(inputs[~rows], expected[~rows], seed)
        margins[rows] = log_odds(trees, inputs[rows])
    model = {"weights": _ridge(bags, centred), "trees": _trees(inputs, expected, seed)}
    return model, list(map(_with_salience, np.split(inputs, ends), np.split(margins, ends)))


def sentence_columns(sentences: SentenceFeatures, model: Model) -> Array:
    """The sentences' features with what the model makes of them. The last column is salience."""
    inputs = _with_word_score(sentences.features, sentences.bags @ model["weights"])
    return _with_salience(inputs, log_odds(model["trees"], inputs))


def _trees(inputs: Array, targets: Array, seed: int) -> Any:
    return fit_trees(inputs, targets, seed, ROUNDS, 20, other_settings=TREES)


def _ridge(bags: Any, targets: Array) -> Array:
    """By conjugate gradients. SciPy's solvers sum with BLAS, so their steps vary by processor."""
    bags = bags.astype(float)
    weights, residual = np.zeros(bags.shape[1]), bags.T @ targets
    direction, size = residual, dot(residual, residual)
    small_enough = TOLERANCE**2 * size
    while size > small_enough:
        change = bags.T @ (bags @ direction) + PENALTY * direction
        step = size / dot(direction, change)
        weights, residual = weights + step * direction, residual - step * change
        size, before = dot(residual, residual), size
        direction = residual + size / before * direction
    return weights.astype(np.float32)


def _with_word_score(features: Array, scores: Array) -> Array:
    return np.column_stack([features, scores, scores - scores.max()]).astype(np.float32)


def _with_salience(inputs: Array, margins: Array) -> Array:
    columns = [inputs, -log_ranks(margins), margins - margins.max(), sigmoid(margins)]
    return np.column_stack(columns).astype(np.float32)
