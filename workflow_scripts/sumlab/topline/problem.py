"""A document and its references as the arrays that the searches work on."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array
from sumlab.text.counting import ngram_keys
from sumlab.text.language import length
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
    keys = ngram_keys(encoded.ids, order, size).tolist()
    texts = [keys[start : max(start, end - order + 1)] for start, end in pairwise(bounds.tolist())]
    wanted = [Counter(text) for text in texts[count:]]
    index = {key: gram for gram, key in enumerate(sorted(set().union(*wanted)))}
    gains = np.zeros((len(index), 1 + max(max(c.values(), default=0) for c in wanted)), np.int64)
    for counts in wanted:
        for key, copies in counts.items():
            gains[index[key], :copies] += 1
    sentence_grams = [
        Counter([index[key] for key in text if key in index]) for text in texts[:count]
    ]
    tails, heads, bridges = _bridges(
        encoded.ids, bounds[: count + 1], index if order == 2 else {}, size
    )
    return Problem(
        np.array([length(sentence) for sentence in sentences], np.int64),
        np.diff(bounds[: count + 1]),
        np.cumsum([0, *map(len, sentence_grams)]),
        np.array([gram for counts in sentence_grams for gram in counts], np.int64),
        np.array([copies for counts in sentence_grams for copies in counts.values()], np.int64),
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


def _bridges(
    ids: Array, bounds: Array, index: dict[int, int], size: int
) -> tuple[Array, Array, Array]:
    """ROUGE's bigrams cross sentence ends, so two chosen sentences can form one between them."""
    spans = list(pairwise(bounds.tolist()))
    lasts = [int(ids[end - 1]) if end > start else -1 for start, end in spans]
    firsts = [int(ids[start]) if end > start else -1 for start, end in spans]
    split = {divmod(key, size | 1): gram for key, gram in index.items()}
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
