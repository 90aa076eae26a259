"""Finding the part of a long text that a query is about, so that only that part is summarized."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sumlab.core.documents import Array, Document, Example
from sumlab.methods.base import Model
from sumlab.methods.expected_rouge.forest import log_odds_of_many
from sumlab.methods.expected_rouge.ngram_chances import SHORT_SENTENCE
from sumlab.methods.expected_rouge.ngrams import ORDERS, HashedWords, Ngrams
from sumlab.methods.expected_rouge.query_features import common_terms, query_columns
from sumlab.methods.learning.linear import sigmoid
from sumlab.methods.learning.similarity_forms import log_ranks, standardized
from sumlab.methods.learning.trees import fit_trees
from sumlab.text.language import Language

MOST_ROWS = 200_000
ROUNDS = 200
TREES = {"learning_rate": 0.06, "num_leaves": 15, "max_bin": 63, "extra_trees": False}

Features = Callable[[Document], Array]  # (sentences, features)


class LocatedPart(NamedTuple):
    """The part of a long text that a query is about."""

    part: Document  # the sentences that were kept
    positions: Array  # theirs, in the whole
    features: Array
    in_the_whole: dict[int, Ngrams]


def fit_locator(
    examples: Sequence[Example], features: Features, language: Language, seed: int
) -> Model:
    """It learns how much of a sentence the reference repeats, so it needs no gold spans."""
    common = common_terms((example.document.query for example in examples), language)
    share = MOST_ROWS / sum(len(example.document.sentences) for example in examples)
    rng, rows, targets = np.random.default_rng(seed), [], []
    for example in examples:
        document = example.document
        kept = rng.random(len(document.sentences)) < share
        rows.append(
            np.hstack([features(document), query_columns(document, common, language)])[kept]
        )
        targets.append(_overlap(example, language)[kept])
    trees = fit_trees(np.vstack(rows), np.concatenate(targets), seed, ROUNDS, 100, None, TREES)
    return {"common": common, "trees": trees}


def locate(
    document: Document, features: Array, model: Model, words: int, language: Language
) -> LocatedPart:
    """The likeliest sentences, up to so many words."""
    inputs = np.hstack([features, query_columns(document, model["common"], language)])
    margins, grams = (
        log_odds_of_many(model["trees"], inputs),
        _grams(tuple(document.sentences), language),
    )
    order = np.argsort(-margins, kind="stable")
    count = np.searchsorted(np.cumsum(grams[1].sentence_lengths[order]), words) + 1
    positions = np.sort(order[:count])
    columns = [inputs, sigmoid(margins), standardized(margins), log_ranks(margins)]
    part = document.part(positions.tolist())
    return LocatedPart(
        part, positions, np.column_stack(columns)[positions].astype(np.float32), grams
    )


def _overlap(example: Example, language: Language) -> Array:
    """The share of each sentence's n-grams that a reference has, with rare ones counting most."""
    by_order, shares = _grams(tuple(example.document.sentences), language), []
    references = HashedWords(example.summaries(), language)
    for order, grams in by_order.items():
        hits = (Ngrams(references, order).counts_of(grams.keys) > 0) / np.sqrt(
            np.sqrt(grams.counts)
        )
        lengths = grams.sentence_lengths
        shares.append(
            np.bincount(grams.sentence, hits[grams.gram], len(lengths)) / (lengths + SHORT_SENTENCE)
        )
    return np.mean(shares, axis=0)


@lru_cache(2)
def _grams(sentences: tuple[str, ...], language: Language) -> dict[int, Ngrams]:
    words = HashedWords(sentences, language)
    return {order: Ngrams(words, order) for order in ORDERS}
