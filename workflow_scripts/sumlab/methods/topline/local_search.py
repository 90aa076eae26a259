"""A quick search for a set with more hits than the greedy one, so that the exact one prunes more.

It overlooks the bigrams between sentences, so what it finds is only an offer.
"""

import numpy as np

from sumlab.core.compiling import call, helper, kernel
from sumlab.core.documents import Array
from sumlab.methods.topline.problem import Problem

ROUNDS = 60
# Sentences in a round, on average.
DROPPED = 2
# A round that ends with less than this share of the most hits so far is undone.
KEPT_SHARE = 0.97
_DRAWS = np.random.default_rng(0).random((ROUNDS, 64))


def improved(problem: Problem, start: Array) -> Array:
    """Each round drops a few sentences at random, and fills the room that they leave."""
    holders = np.repeat(np.arange(len(start)), np.diff(problem.starts))
    by_gram = np.argsort(problem.grams, kind="stable")
    firsts = np.searchsorted(problem.grams[by_gram], np.arange(len(problem.gains) + 1))
    # [gram, k]: the hits of k copies.
    width = problem.gains.shape[1] + problem.repeats.max(initial=1)
    totals = np.zeros((len(problem.gains), width), np.int64)
    totals[:, 1 : problem.gains.shape[1] + 1] = problem.gains
    totals = totals.cumsum(axis=1)
    adds = np.bincount(holders, totals[problem.grams, problem.repeats], len(start))
    index = firsts, holders[by_gram], problem.repeats[by_gram], totals
    seconds = 1e-5 * ROUNDS * len(start)
    return call(_search, problem, index, start, adds.astype(np.int64), _DRAWS, seconds=seconds)


@kernel
def _search(
    problem: Problem, index: tuple[Array, ...], start: Array, adds: Array, draws: Array
) -> Array:
    """`adds` is kept at the hits that each sentence would add to the chosen ones."""
    words, chosen = problem.words, start.copy()
    copies, hits, room, count = np.zeros(len(problem.gains), np.int64), 0, problem.budget, 0
    for sentence in range(len(start)):
        if start[sentence]:
            hits += _change(problem, index, sentence, 1, copies, adds)
            room, count = room - words[sentence], count + 1
    best, best_hits = start, hits
    for draw in draws:
        before = chosen.copy(), copies.copy(), adds.copy(), hits, room, count
        is_open = ~chosen
        for sentence in range(len(start)):
            if chosen[sentence] and draw[1 + sentence % (len(draw) - 1)] * before[5] < DROPPED:
                hits += _change(problem, index, sentence, -1, copies, adds)
                chosen[sentence], room, count = False, room + words[sentence], count - 1
        # With no overhead, it takes the most hits for each word, and with a large one, the most.
        overhead = 30 * draw[0] * draw[0]
        while count < problem.most_sentences:
            pick, highest = -1, 0.0
            for sentence in range(len(start)):
                cost = words[sentence] + overhead
                fits = is_open[sentence] & (words[sentence] <= room)
                if fits & (adds[sentence] > highest * cost):
                    pick, highest = sentence, adds[sentence] / cost
            if pick < 0:
                break
            hits += _change(problem, index, pick, 1, copies, adds)
            chosen[pick], is_open[pick], room, count = True, False, room - words[pick], count + 1
        if hits > best_hits:
            best, best_hits = chosen.copy(), hits
        elif hits < KEPT_SHARE * best_hits:
            chosen, copies, adds, hits, room, count = before
    return best


@helper
def _change(
    problem: Problem, index: tuple[Array, ...], sentence: int, sign: int, copies: Array, adds: Array
) -> int:
    """Add a sentence or, with the sign -1, take it out. The change in hits."""
    firsts, holders, repeats, totals = index
    change, most = 0, problem.gains.shape[1] - 1
    for at in range(problem.starts[sentence], problem.starts[sentence + 1]):
        gram = np.uint64(problem.grams[at])
        before = min(copies[gram], most)
        copies[gram] += sign * problem.repeats[at]
        after = min(copies[gram], most)
        step = totals[gram, after] - totals[gram, before]
        change += step
        if step:
            for k in range(np.uint64(firsts[gram]), np.uint64(firsts[problem.grams[at] + 1])):
                now, then = np.uint64(after + repeats[k]), np.uint64(before + repeats[k])
                adds[np.uint64(holders[k])] += totals[gram, now] - totals[gram, then] - step
    return change
