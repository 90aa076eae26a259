"""Learning each n-gram's chance of being in a reference, and of being there again."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from sumlab.core.documents import Array
from sumlab.methods.base import Model
from sumlab.methods.expected_rouge.forest import log_odds_of_many
from sumlab.methods.expected_rouge.ngram_features import DocumentNgrams, gram_columns
from sumlab.methods.expected_rouge.ngram_rates import Rates, counts_in_document, merged, rates_from
from sumlab.methods.expected_rouge.ngrams import ORDERS, HashedWords, Ngrams
from sumlab.methods.expected_rouge.sentence_model import (
    SentenceFeatures,
    fit_sentence_model,
    sentence_columns,
)
from sumlab.methods.learning.linear import sigmoid
from sumlab.methods.learning.trees import fit_trees
from sumlab.text.language import Language

# Copies of an n-gram beyond these are taken to add nothing.
MOST_COPIES = {1: 16, 2: 3}
# A document's own references must not be behind the rates and salience that it is learned from.
FOLDS = 5
# Of each order. Larger corpora are sampled, the n-grams that no reference has most thinly.
MOST_ROWS = 300_000
# Added to a sentence's length, so that a fragment with one lucky word is not the most salient.
SHORT_SENTENCE = 5
# Random splits keep a small corpus from being learned by heart. Many small steps average them out.
TREES = {"learning_rate": 0.03, "feature_fraction": 0.2, "num_leaves": 15, "max_bin": 63}


class DocumentFeatures(NamedTuple):
    """All that the model reads of a document."""

    grams: DocumentNgrams
    sentences: SentenceFeatures


class TrainingDocument(NamedTuple):
    """A document's features, and how often its references have each of its n-grams."""

    grams: DocumentNgrams
    sentences: SentenceFeatures
    reference_counts: dict[int, Array]  # by order: (references, n-grams)
    reference_tokens: float


def training_document(
    document: DocumentFeatures, references: Sequence[str], language: Language
) -> TrainingDocument:
    texts = [HashedWords([reference], language) for reference in references]
    counts = {
        order: np.array([Ngrams(text, order).counts_of(grams.keys) for text in texts], np.int16)
        for order, grams in document.grams.orders.items()
    }
    return TrainingDocument(*document, counts, float(np.mean([len(text.keys) for text in texts])))


def fit_chances(
    documents: Sequence[TrainingDocument], groups: Sequence[str], rounds: int, seed: int
) -> Model:
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    folds = np.array([numbers[group] for group in groups]) % FOLDS
    sentence_model, columns = fit_sentence_model(
        [each.sentences for each in documents], list(map(_overlap, documents)), folds, seed
    )
    rates, rates_without = _rates(documents, folds)
    samples = {order: _TrainingRows(documents, order, seed) for order in ORDERS}
    for document, sentences, fold in zip(documents, columns, folds, strict=True):
        by_order = gram_columns(document.grams, sentences, rates_without[fold])
        for order, sample in samples.items():
            sample.add(document, by_order[order])
    return {
        "sentences": sentence_model,
        "rates": rates,
        "trees": {order: sample.fit(rounds, seed) for order, sample in samples.items()},
        "reference_tokens": float(np.mean([each.reference_tokens for each in documents])),
    }


def chances(document: DocumentFeatures, model: Model) -> dict[int, Array]:
    """By order, [gram, k]: the chance that a reference has more than k copies of the n-gram."""
    sentences = sentence_columns(document.sentences, model["sentences"])
    by_order = gram_columns(document.grams, sentences, model["rates"])
    found = {}
    for order, grams in document.grams.orders.items():
        gram, copy = grams.copies(MOST_COPIES[order])
        found[order] = np.zeros((len(grams.keys), MOST_COPIES[order]))
        if len(gram) and model["trees"][order]:
            rows = np.column_stack([by_order[order][gram], copy.astype(np.float32)])
            found[order][gram, copy] = sigmoid(log_odds_of_many(model["trees"][order], rows))
    return found


def _overlap(document: TrainingDocument) -> Array:
    """The share of each sentence's unigrams and bigrams that a reference has."""
    count, shares = len(document.grams.tokens), []
    for order, grams in document.grams.orders.items():
        hits = np.mean(document.reference_counts[order] > 0, axis=0)[grams.gram]
        shares.append(
            np.bincount(grams.sentence, hits, count) / (document.grams.tokens + SHORT_SENTENCE)
        )
    return np.mean(shares, axis=0)


def _rates(documents: Sequence[TrainingDocument], folds: Array) -> tuple[Rates, list[Rates]]:
    """By order: the rates in all the documents, and for each fold those in the other folds."""
    numbers = range(folds.max() + 1)
    rates: Rates = {}
    rates_without: list[Rates] = [{} for _ in numbers]
    for order in ORDERS:
        by_fold = []
        for fold in numbers:
            members = [documents[index] for index in np.flatnonzero(folds == fold).tolist()]
            by_fold.append(
                merged(
                    [
                        counts_in_document(d.grams.orders[order], d.reference_counts[order])
                        for d in members
                    ]
                )
            )
        rates[order] = rates_from(by_fold)
        for fold in numbers:
            rates_without[fold][order] = rates_from(by_fold[:fold] + by_fold[fold + 1 :])
    return rates, rates_without


class _TrainingRows:
    """Training rows of one order. A row that stands for others that were left out weighs more."""

    def __init__(self, documents: Sequence[TrainingDocument], order: int, seed: int) -> None:
        self.order, self.rng = order, np.random.default_rng(seed)
        self.rows: list[Array] = []
        self.targets: list[Array] = []
        sizes = sum(np.bincount(self._targets(each) > 0, minlength=2) for each in documents)
        # For the copies that no reference has, and for the others.
        self.shares_kept = np.minimum(1, MOST_ROWS * np.array([0.65, 0.35]) / np.maximum(sizes, 1))

    def add(self, document: TrainingDocument, columns: Array) -> None:
        gram, copy = document.grams.orders[self.order].copies(MOST_COPIES[self.order])
        targets = self._targets(document)
        kept = self.rng.random(len(targets)) < self._share_kept(targets)
        self.rows.append(np.column_stack([columns[gram[kept]], copy[kept].astype(np.float32)]))
        self.targets.append(targets[kept])

    def fit(self, rounds: int, seed: int) -> Any:
        """None where no sentence is long enough to hold such an n-gram."""
        rows, targets = np.vstack(self.rows), np.concatenate(self.targets)
        if not len(rows):
            return None
        return fit_trees(rows, targets, seed, rounds, 50, 1 / self._share_kept(targets), TREES)

    def _targets(self, document: TrainingDocument) -> Array:
        gram, copy = document.grams.orders[self.order].copies(MOST_COPIES[self.order])
        return np.mean(document.reference_counts[self.order][:, gram] > copy, axis=0)

    def _share_kept(self, targets: Array) -> Array:
        return self.shares_kept[(targets > 0).astype(int)]
