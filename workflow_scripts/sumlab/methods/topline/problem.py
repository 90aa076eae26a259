"""A document and its references as the arrays that the searches work on."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array
from sumlab.text.lengths import lengths
from sumlab.text.ngram_counting import ngram_keys
from sumlab.text.tokens import Tokenizer


class Problem(NamedTuple):
    """Only the n-grams of the references matter; they are numbered from 0."""

    words: Array  # what each sentence costs of the budget
    tokens: Array
    starts: Array  # each sentence's slice of `grams` and `repeats`
    grams: Array
    repeats: Array
    gains: Array  # [gram, k]: the hits that a k+1th copy adds; the last column is zero
    tails: Array  # row of `bridges` for each sentence's last token, or 0
    heads: Array  # column of `bridges` for its first token, or 0
    bridges: Array  # the bigram that two neighbours in a summary form, or -1
    budget: int
    most_sentences: int
    order: int
    references: int
    reference_units: int
    f1: bool
    keeps_idle: bool = False  # a sentence that adds no hit may still be wanted


class Search(NamedTuple):
    """All state lives in arrays, so that a search can pause."""

    status: Array  # the stack of open nodes: OUT, FREE or IN for each sentence
    prices: Array
    bounds: Array
    optima: Array
    counters: Array  # the top of the stack, the number of optima, the best hits and their scale


def build_problem(
    sentences: Sequence[str],
    references: Sequence[str],
    budget: Budget,
    order: int,
    f1: bool,
    tokenizer: Tokenizer,
) -> Problem:
    encoded = tokenizer.encode([*sentences, *references])
    size, count = encoded.vocabulary_size, len(sentences)
    bounds = encoded.starts
    keys = ngram_keys(encoded.ids, order, size)
    text_of = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    # An n-gram lies within one text.
    is_whole = text_of[: len(keys)] == text_of[order - 1 :]
    keys, text_of = keys[is_whole], text_of[: len(keys)][is_whole]
    wanted = np.unique(keys[text_of >= count])
    is_wanted = np.isin(keys, wanted)
    text_of, grams, repeats = _counted(text_of[is_wanted], np.searchsorted(wanted, keys[is_wanted]))
    starts = np.searchsorted(text_of, np.arange(count + 1))
    end = starts[-1]
    gains = np.zeros((len(wanted), 1 + repeats[end:].max(initial=0)), np.int64)
    np.add.at(gains, grams[end:], repeats[end:, None] > np.arange(gains.shape[1]))
    bigrams = wanted.tolist() if order == 2 else []
    tails, heads, bridges = _bridges(encoded.ids, bounds[: count + 1], bigrams, size)
    return Problem(
        lengths(sentences),
        np.diff(bounds[: count + 1]),
        starts,
        grams[:end],
        repeats[:end],
        gains,
        tails,
        heads,
        bridges,
        budget.words,
        budget.sentences,
        order,
        len(references),
        int(gains.sum()),
        f1,
    )


def _counted(text_of: Array, grams: Array) -> tuple[Array, Array, Array]:
    """Each text's distinct n-grams with their counts, in the order in which they first stand."""
    _, firsts, counts = np.unique(text_of << 32 | grams, return_index=True, return_counts=True)
    order = np.argsort(firsts)
    return text_of[firsts[order]], grams[firsts[order]], counts[order]


def _bridges(
    ids: Array, bounds: Array, bigrams: list[int], size: int
) -> tuple[Array, Array, Array]:
    """ROUGE's bigrams cross sentence ends, so two chosen sentences can form one between them."""
    if not bigrams:
        nowhere = np.zeros(len(bounds) - 1, np.int64)
        return nowhere, nowhere, np.full((1, 1), -1, np.int64)
    spans = list(pairwise(bounds.tolist()))
    lasts = [int(ids[end - 1]) if end > start else -1 for start, end in spans]
    firsts = [int(ids[start]) if end > start else -1 for start, end in spans]
    split = {divmod(key, size | 1): gram for gram, key in enumerate(bigrams)}
    possible = {
        pair: gram for pair, gram in split.items() if pair[0] in lasts and pair[1] in firsts
    }
    rows = {token: row for row, token in enumerate(sorted({a for a, _ in possible}), 1)}
    columns = {token: column for column, token in enumerate(sorted({b for _, b in possible}), 1)}
    bridges = np.full((len(rows) + 1, len(columns) + 1), -1, np.int64)
    for (last, first), gram in possible.items():
        bridges[rows[last], columns[first]] = gram
    tails = np.array([rows.get(token, 0) for token in lasts], np.int64)
    return tails, np.array([columns.get(token, 0) for token in firsts], np.int64), bridges
