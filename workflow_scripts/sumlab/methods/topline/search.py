"""Compiled branch and bound for the best sets of sentences.

A score is the fraction hits / scale, so ties are exact. The bound is Lagrangian: each n-gram gets a
price, which splits the problem into a knapsack over sentences and a sum over n-grams. Prices are
improved by subgradient steps, and a node starts from its parent's.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from sumlab.core.documents import Array
from sumlab.methods.topline.problem import Problem

OUT, FREE, IN = 0, 1, 2
_SLACK = 1e-7
_STEPS = 20
# A node's work grows with its problem's size. A core of 2026 does about this much in a second.
_WORK_A_SECOND = 200_000_000


class Search(NamedTuple):
    """All state lives in arrays, so that a search can pause."""

    status: Array  # the stack of open nodes: OUT, FREE or IN for each sentence
    prices: Array
    bounds: Array
    optima: Array
    counters: Array  # the top of the stack, the number of optima, the best hits and their scale


def nodes_for(problem: Problem, seconds: float) -> int:
    """A limit on work in place of one on time, so that every machine stops at the same node."""
    size = len(problem.grams) + len(problem.words) + len(problem.gains)
    return int(min(seconds * _WORK_A_SECOND / (size + 1), 2**62)) + 1


def start_search(problem: Problem, most_optima: int) -> Search:
    count = len(problem.words)
    depth = min(count, problem.budget, problem.most_sentences) + 2
    status = np.zeros((depth, count), np.int8)
    status[0] = problem.tokens > 0
    prices = np.tile(problem.gains[:, 0] / 2, (depth, 1))
    optima = np.zeros((most_optima, count), np.bool_)
    return Search(status, prices, np.ones(depth), optima, np.array([0, 0, 0, 1]))


@njit(cache=True)
def evaluate(problem: Problem, chosen: Array) -> tuple[int, int]:
    """Hits and scale: recall is their ratio, and F1 twice that."""
    used = np.zeros(len(problem.gains), np.int64)
    hits = tokens = tail = 0
    for sentence in np.flatnonzero(chosen):
        hits += _add_sentence(problem, sentence, used)
        bridge = problem.bridges[tail, problem.heads[sentence]]
        if bridge >= 0:
            hits += _add_gram(problem.gains, bridge, 1, used)
        tokens, tail = tokens + problem.tokens[sentence], problem.tails[sentence]
    units = max(tokens - problem.order + 1, 0) * problem.references * problem.f1
    return hits, max(units + problem.reference_units, 1)


@njit(cache=True)
def greedy(problem: Problem) -> Array:
    """Add the sentence that raises the score most, until none does."""
    chosen = np.zeros(len(problem.words), np.bool_)
    best_hits, best_scale, room = 0, 1, problem.budget
    for _ in range(min(len(chosen), problem.most_sentences)):
        best = -1
        for sentence in np.flatnonzero(~chosen & (problem.words <= room) & (problem.tokens > 0)):
            chosen[sentence] = True
            hits, scale = evaluate(problem, chosen)
            chosen[sentence] = False
            if hits * best_scale > best_hits * scale:
                best, best_hits, best_scale = int(sentence), hits, scale
        if best < 0:
            break
        chosen[best] = True
        room -= problem.words[best]
    return chosen


@njit(cache=True)
def advance(problem: Problem, search: Search, nodes: int) -> bool:
    """Work on up to `nodes` nodes; true once the search is complete."""
    for _ in range(nodes):
        if search.counters[0] < 0:
            break
        if _branch(problem, search):
            offer(problem, search, search.status[search.counters[0]] == IN)
    return search.counters[0] < 0


@njit(cache=True)
def next_contender(problem: Problem, search: Search, nodes: int) -> tuple[bool, int]:
    """Work on up to `nodes` nodes. Whether it stopped with a set on top that matches the best,
    and the nodes that it took."""
    for used in range(1, nodes + 1):
        if search.counters[0] < 0:
            break
        if _branch(problem, search):
            hits, scale = evaluate(problem, search.status[search.counters[0]] == IN)
            if hits and hits * search.counters[3] >= search.counters[2] * scale:
                return True, used
    return False, nodes


@njit(cache=True)
def _branch(problem: Problem, search: Search) -> bool:
    """Put a child of the top node on the stack, or, where it has none left, take the node off."""
    top = search.counters[0]
    sentence = _branching_sentence(problem, search, top)
    if sentence < 0:
        search.counters[0] -= 1
        return False
    # The node stays behind without the sentence, and its child takes it.
    search.status[top, sentence] = OUT
    search.status[top + 1] = search.status[top]
    search.status[top + 1, sentence] = IN
    search.prices[top + 1], search.bounds[top + 1] = search.prices[top], search.bounds[top]
    search.counters[0] += 1
    return True


@njit(cache=True)
def offer(problem: Problem, search: Search, chosen: Array) -> None:
    """Keep a set if it is at least as good as the best so far."""
    _, found, best_hits, best_scale = search.counters
    hits, scale = evaluate(problem, chosen)
    if hits == 0 or hits * best_scale < best_hits * scale:
        return
    shrinking = not problem.f1
    while shrinking:
        shrinking = False
        for sentence in np.flatnonzero(chosen):
            chosen[sentence] = False
            without = evaluate(problem, chosen)[0]
            chosen[sentence] = without < hits
            hits, shrinking = max(hits, without), shrinking or without >= hits
    if hits * best_scale > best_hits * scale:
        found, search.counters[2], search.counters[3] = 0, hits, scale
    for row in range(found):
        if np.array_equal(search.optima[row], chosen):
            return
    if found < len(search.optima):
        search.optima[found] = chosen
        search.counters[1] = found + 1


@njit(cache=True, inline="always")
def _add_gram(gains: Array, gram: int, copies: int, used: Array) -> int:
    hits = 0
    for _ in range(copies):
        gain = gains[gram, used[gram]]
        hits += gain
        used[gram] += gain > 0
    return hits


@njit(cache=True)
def _add_sentence(problem: Problem, sentence: int, used: Array) -> int:
    hits = 0
    for at in range(problem.starts[sentence], problem.starts[sentence + 1]):
        hits += _add_gram(problem.gains, problem.grams[at], problem.repeats[at], used)
    return hits


@njit(cache=True)
def _bridge_allowances(problem: Problem, status: Array) -> Array:
    """The most that a bigram into each sentence can add, from any sentence that may precede it."""
    allowances = np.zeros(len(status))
    if len(problem.bridges) > 1:
        best = np.zeros(problem.bridges.shape[1])
        for sentence in np.flatnonzero(status):
            allowances[sentence] = best[problem.heads[sentence]]
            for head, gram in enumerate(problem.bridges[problem.tails[sentence]]):
                if gram >= 0:
                    best[head] = max(best[head], problem.gains[gram, 0])
            if status[sentence] == IN:
                # Nothing earlier can be a later sentence's neighbour.
                for head, gram in enumerate(problem.bridges[problem.tails[sentence]]):
                    best[head] = problem.gains[gram, 0] if gram >= 0 else 0
    return allowances


@njit(cache=True)
def _branching_sentence(problem: Problem, search: Search, top: int) -> int:
    """Bound a node and rule sentences out. Returns the most promising one left, or -1."""
    status, prices = search.status[top], search.prices[top]
    _, found, best_hits, best_scale = search.counters
    # A set matches the best one when hits - rate * scale is 0.
    rate = best_hits / best_scale
    token_cost = rate * problem.references * problem.f1
    wanted = -_SLACK
    if best_hits == 0 or found == len(search.optima):
        wanted = _SLACK if problem.f1 and best_hits else 1 - _SLACK
    bonuses = _bridge_allowances(problem, status) - token_cost * problem.tokens
    used = np.zeros(len(prices), np.int64)
    settled, room = (
        token_cost * (problem.order - 1) - rate * problem.reference_units,
        problem.budget,
    )
    places = problem.most_sentences - np.sum(status == IN)
    if places == 0:
        return -1
    for sentence in np.flatnonzero(status == IN):
        settled += _add_sentence(problem, sentence, used) + bonuses[sentence]
        room -= problem.words[sentence]
    free, starts, grams, repeats, open_copies = _open_sentences(problem, status, used, room)
    gains, live_grams = problem.gains, np.flatnonzero(open_copies).astype(np.uint64)
    # The first `count` entries of these are for the sentences that are still free.
    count, firsts, lasts = len(free), starts[:-1].copy(), starts[1:].copy()
    words, values, slopes = problem.words[free], np.empty(len(free)), np.empty(len(prices))
    for _ in range(_STEPS):
        bound = settled
        for gram in live_grams:
            slope = 0.0
            for copy in range(used[gram], used[gram] + open_copies[gram]):
                surplus = gains[gram, np.uint64(copy)] - prices[gram]
                bound, slope = bound + max(surplus, 0.0), slope - (surplus > 0)
            slopes[gram] = slope
        for k in range(count):
            value = bonuses[free[k]]
            for at in range(firsts[k], lasts[k]):
                value += repeats[at] * prices[grams[at]]
            values[k] = value
        shares, word_price = _knapsack(values[:count], words[:count], room)
        place_price = 0.0
        if places < count:
            # Either limit alone gives a bound, so the tighter one serves.
            by_count, price = _knapsack(values[:count], np.ones(count, np.int64), places)
            if _total(by_count, values) < _total(shares, values):
                shares, word_price, place_price = by_count, 0.0, price
        for k in range(count):
            if shares[k] > 0:
                bound += shares[k] * values[k]
                for at in range(firsts[k], lasts[k]):
                    slopes[grams[at]] += shares[k] * repeats[at]
        if bound < wanted:
            return -1
        best_possible = (1 + problem.f1) * (rate + max(bound, 0) / max(problem.reference_units, 1))
        search.bounds[top] = min(search.bounds[top], best_possible)
        kept = 0
        for k in range(count):
            if bound + values[k] - word_price * words[k] - place_price < wanted:
                status[free[k]] = OUT
            else:
                free[kept], words[kept], values[kept] = free[k], words[k], values[k]
                firsts[kept], lasts[kept] = firsts[k], lasts[k]
                kept += 1
        count = kept
        if count == 0:
            return -1
        if not _move_prices(prices, slopes, live_grams, bound - wanted + 0.5, problem.references):
            break
    return free[_largest(values[:count])]


@njit(cache=True)
def _open_sentences(
    problem: Problem, status: Array, used: Array, room: int
) -> tuple[Array, Array, Array, Array, Array]:
    """The free sentences that fit and can still add a hit, with the n-grams that they can add.

    Unsigned indices spare numba's test for negative ones, in the hottest loops.
    """
    free, starts = np.empty(len(status), np.int64), np.zeros(len(status) + 1, np.uint32)
    grams, repeats = np.empty(len(problem.grams), np.uint32), np.empty(len(problem.grams))
    open_copies = np.zeros(len(used), np.int64)
    count = end = 0
    gains, all_starts, all_grams, all_repeats = (
        problem.gains,
        problem.starts,
        problem.grams,
        problem.repeats,
    )
    for sentence in range(len(status)):
        if status[sentence] != FREE:
            continue
        status[sentence] = OUT
        if problem.words[sentence] > room:
            continue
        for at in range(np.uint64(all_starts[sentence]), np.uint64(all_starts[sentence + 1])):
            gram, copies = np.uint64(all_grams[at]), 0
            while copies < all_repeats[at] and gains[gram, np.uint64(used[gram] + copies)]:
                copies += 1
                open_copies[gram] += gains[gram, np.uint64(used[gram] + open_copies[gram])] > 0
            if copies:
                grams[end], repeats[end] = gram, copies
                end += 1
        may_bridge = problem.heads[sentence] or problem.tails[sentence]
        if end > starts[count] or may_bridge or problem.keeps_idle:
            status[sentence], free[count] = FREE, sentence
            count += 1
            starts[count] = end
    return free[:count], starts[: count + 1], grams, repeats, open_copies


@njit(cache=True, error_model="numpy")
def _knapsack(values: Array, words: Array, room: int) -> tuple[Array, float]:
    """The best fractional choice, and the value of a word at its margin."""
    shares, densities = np.zeros(len(values)), np.empty(len(values))
    for k in range(len(values)):
        densities[k] = values[k] / words[k]
    for _ in range(len(values)):
        best = _largest(densities)
        if densities[best] <= 0:
            break
        if words[best] > room:
            shares[best] = room / words[best]
            return shares, densities[best]
        shares[best], densities[best] = 1, 0
        room -= words[best]
    return shares, 0.0


@njit(cache=True)
def _largest(values: Array) -> int:
    """As `np.argmax`, which spends most of its time looking for NaN."""
    best, highest = 0, -np.inf
    for k in range(len(values)):
        if values[k] > highest:
            best, highest = k, values[k]
    return best


@njit(cache=True)
def _total(shares: Array, values: Array) -> float:
    total = 0.0
    for k in range(len(shares)):
        total += shares[k] * values[k]
    return total


@njit(cache=True)
def _move_prices(prices: Array, slopes: Array, grams: Array, gap: float, highest: int) -> bool:
    """Polyak's step; false where the prices are already the best ones."""
    norm = 0.0
    for gram in grams:
        if (prices[gram] <= 0 and slopes[gram] > 0) or (
            prices[gram] >= highest and slopes[gram] < 0
        ):
            slopes[gram] = 0
        norm += slopes[gram] ** 2
    if norm < 1e-12:
        return False
    for gram in grams:
        prices[gram] = min(max(prices[gram] - gap / norm * slopes[gram], 0), highest)
    return True
