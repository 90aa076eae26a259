"""The sentences with the best expected ROUGE F1, given each n-gram's chance of being wanted.

This is the topline's problem against an imagined crowd of references, of which a share holds each
n-gram. So the same exact search solves it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sumlab.core.budget import Budget
from sumlab.core.documents import Array
from sumlab.methods.expected_rouge.ngrams import Ngrams
from sumlab.methods.topline import search
from sumlab.methods.topline.problem import Problem

# The size of the crowd: chances are rounded to multiples of its inverse.
REFERENCES = 200


class ExpectedHits(NamedTuple):
    """What a document's n-grams of one order are expected to add to a summary's ROUGE."""

    grams: Ngrams
    # [gram, k]: the hits, from 0 to 1, that a k+1th copy of the n-gram is expected to add.
    hits: Array


class BestExtract(NamedTuple):
    sentences: list[int]
    proven: bool  # no other set has a better expected score


def best_extract(
    expected: Sequence[ExpectedHits],
    costs: Array,
    reference_tokens: float,
    budget: Budget,
    most_nodes: int,
) -> BestExtract:
    """Maximize expected hits over the length of summary and reference together.

    `costs` is what each sentence takes of the budget. The search ends after `most_nodes` steps
    and not after a time, so that every machine gives the same summary.
    """
    problem = _problem(expected, costs, reference_tokens, budget)
    state = search.start_search(problem, most_optima=1)
    search.offer(problem, state, search.greedy(problem))
    proven = search.advance(problem, state, most_nodes)
    return BestExtract(np.flatnonzero(state.optima[0]).tolist(), bool(proven))


def _problem(
    expected: Sequence[ExpectedHits], costs: Array, reference_tokens: float, budget: Budget
) -> Problem:
    width = 1 + max(hits.shape[1] for _, hits in expected)
    gains, occurrences, numbered = [], [], 0
    for grams, hits in expected:
        # The search's bound needs each further copy to be worth no more than the last.
        rounded = np.rint(np.minimum.accumulate(hits, axis=1) * REFERENCES).astype(np.int64)
        counts_at_all = rounded[:, 0] > 0
        numbers = numbered + np.cumsum(counts_at_all) - 1
        kept = counts_at_all[grams.gram]
        occurrences.append(grams.sentence[kept] << 32 | numbers[grams.gram[kept]])
        gains.append(np.pad(rounded[counts_at_all], ((0, 0), (0, width - hits.shape[1]))))
        numbered += int(counts_at_all.sum())
    pairs, repeats = np.unique(np.concatenate(occurrences), return_counts=True)
    no_bridge = np.zeros(len(costs), np.int64)
    return Problem(
        words=costs,
        tokens=expected[0].grams.sentence_lengths,
        starts=np.searchsorted(pairs >> 32, np.arange(len(costs) + 1)),
        grams=pairs & (2**32 - 1),
        repeats=repeats,
        gains=np.vstack(gains),
        tails=no_bridge,
        heads=no_bridge,
        bridges=np.full((1, 1), -1, np.int64),
        budget=budget.words,
        most_sentences=budget.sentences,
        order=1,
        references=REFERENCES,
        reference_units=round(reference_tokens * REFERENCES),
        f1=True,
    )
