"""Compiled branch and bound for the best sets of sentences. `search` describes its kernels.

A score is the fraction hits / scale, so ties are exact. The bound is Lagrangian: each n-gram gets a
price, which splits the problem into a knapsack over sentences and a sum over n-grams. Prices are
improved by subgradient steps, and a node starts from its parent's.

It has plain loops where NumPy's functions and assignments to slices would take seconds to compile.
"""

import numpy as np

from sumlab.core.compiling import helper, inlined_helper, kernel
from sumlab.core.documents import Array
from sumlab.methods.topline.problem import Problem, Search

OUT, FREE, IN = 0, 1, 2
_SLACK = 1e-7
_STEPS = 20


@kernel
def evaluate(problem: Problem, chosen: Array) -> tuple[int, int]:
    used = np.zeros(len(problem.gains), np.int64)
    hits = tokens = tail = 0
    for sentence in _where(chosen, True):
        hits += _add_sentence(problem, sentence, used)
        bridge = problem.bridges[tail, problem.heads[sentence]]
        if bridge >= 0:
            hits += _add_gram(problem.gains, bridge, 1, used)
        tokens, tail = tokens + problem.tokens[sentence], problem.tails[sentence]
    units = max(tokens - problem.order + 1, 0) * problem.references * problem.f1
    return hits, max(units + problem.reference_units, 1)


@kernel
def greedy(problem: Problem) -> Array:
    chosen = np.zeros(len(problem.words), np.bool_)
    best_hits, best_scale, room = 0, 1, problem.budget
    for _ in range(min(len(chosen), problem.most_sentences)):
        best = -1
        for sentence in _where(chosen, False):
            if problem.words[sentence] <= room and problem.tokens[sentence]:
                chosen[sentence] = True
                hits, scale = evaluate(problem, chosen)
                chosen[sentence] = False
                if hits * best_scale > best_hits * scale:
                    best, best_hits, best_scale = sentence, hits, scale
        if best < 0:
            break
        chosen[best], room = True, room - problem.words[best]
    return chosen


@kernel
def advance(problem: Problem, search: Search, nodes: int) -> bool:
    for _ in range(nodes):
        if search.counters[0] < 0:
            break
        if _branch(problem, search):
            offer(problem, search, search.status[search.counters[0]] == IN)
    return search.counters[0] < 0


@kernel
def next_contender(problem: Problem, search: Search, nodes: int) -> tuple[bool, int]:
    for used in range(1, nodes + 1):
        if search.counters[0] < 0:
            break
        if _branch(problem, search):
            hits, scale = evaluate(problem, search.status[search.counters[0]] == IN)
            if hits and hits * search.counters[3] >= search.counters[2] * scale:
                return True, used
    return False, nodes


@inlined_helper
def _branch(problem: Problem, search: Search) -> bool:
    """Put a child of the top node on the stack, or, where it has none left, take the node off."""
    top = search.counters[0]
    sentence = _branching_sentence(problem, search, top)
    if sentence < 0:
        search.counters[0] -= 1
        return False
    # The node stays behind without the sentence, and its child takes it.
    search.status[top, sentence] = OUT
    _copy(search.status[top], search.status[top + 1])
    search.status[top + 1, sentence] = IN
    _copy(search.prices[top], search.prices[top + 1])
    search.bounds[top + 1] = search.bounds[top]
    search.counters[0] += 1
    return True


@kernel
def offer(problem: Problem, search: Search, chosen: Array) -> None:
    _, found, best_hits, best_scale = search.counters
    hits, scale = evaluate(problem, chosen)
    if hits == 0 or hits * best_scale < best_hits * scale:
        return
    shrinking = not problem.f1
    while shrinking:
        shrinking = False
        for sentence in _where(chosen, True):
            chosen[sentence] = False
            without = evaluate(problem, chosen)[0]
            chosen[sentence] = without < hits
            hits, shrinking = max(hits, without), shrinking or without >= hits
    if hits * best_scale > best_hits * scale:
        found, search.counters[2], search.counters[3] = 0, hits, scale
    for row in range(found):
        differences = 0
        for sentence in range(len(chosen)):
            differences += search.optima[row, sentence] != chosen[sentence]
        if not differences:
            return
    if found < len(search.optima):
        _copy(chosen, search.optima[found])
        search.counters[1] = found + 1


@inlined_helper
def _add_gram(gains: Array, gram: int, copies: int, used: Array) -> int:
    hits = 0
    for _ in range(copies):
        gain = gains[gram, used[gram]]
        hits += gain
        used[gram] += gain > 0
    return hits


@helper
def _add_sentence(problem: Problem, sentence: int, used: Array) -> int:
    hits = 0
    for at in range(problem.starts[sentence], problem.starts[sentence + 1]):
        hits += _add_gram(problem.gains, problem.grams[at], problem.repeats[at], used)
    return hits


@helper
def _bonuses(problem: Problem, status: Array, token_cost: float) -> Array:
    """The most that a bigram into each sentence can add, less the cost of the sentence's tokens."""
    bonuses, tokens = np.empty(len(status)), problem.tokens
    for sentence in range(len(status)):
        bonuses[sentence] = 0.0 - token_cost * tokens[sentence]
    if len(problem.bridges) > 1:
        best = np.zeros(problem.bridges.shape[1])
        for sentence in range(len(status)):
            if status[sentence] == OUT:
                continue
            bonuses[sentence] += best[problem.heads[sentence]]
            for head in range(len(best)):
                gram = problem.bridges[problem.tails[sentence], head]
                gain = problem.gains[gram, 0] if gram >= 0 else 0
                # Nothing before a sentence that is in can be a later one's neighbour.
                best[head] = gain if status[sentence] == IN else max(best[head], gain)
    return bonuses


@helper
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
    bonuses = _bonuses(problem, status, token_cost)
    used = np.zeros(len(prices), np.int64)
    settled = token_cost * (problem.order - 1) - rate * problem.reference_units
    taken = _where(status, IN)
    room, places = problem.budget, problem.most_sentences - len(taken)
    if places == 0:
        return -1
    for sentence in taken:
        settled += _add_sentence(problem, sentence, used) + bonuses[sentence]
        room -= problem.words[sentence]
    free, spans, grams, repeats, open_copies = _open_sentences(problem, status, used, room)
    gains, slopes = problem.gains, np.empty(len(prices))
    live_grams, live = np.empty(len(prices), np.uint32), 0
    for number in range(len(prices)):
        live_grams[live], live = number, live + (open_copies[number] > 0)
    live_grams = live_grams[:live]
    # The first `count` entries of these, and of `free` and `spans`, are for the free sentences.
    count, words, ones = len(free), free.copy(), free.copy()
    values, densities = np.empty(count), np.empty(count)
    by_words, by_places = np.empty(count), np.empty(count)
    for k in range(count):
        words[k], ones[k] = problem.words[free[k]], 1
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
            for at in range(spans[2 * k], spans[2 * k + 1]):
                value += repeats[at] * prices[grams[at]]
            values[k] = value
        shares, place_price = by_words, 0.0
        word_price, total = _knapsack(values[:count], words, room, shares, densities[:count])
        if places < count:
            # Either limit alone gives a bound, so the tighter one serves.
            price, other = _knapsack(values[:count], ones, places, by_places, densities[:count])
            if other < total:
                shares, word_price, place_price = by_places, 0.0, price
        for k in range(count):
            if shares[k] > 0:
                bound += shares[k] * values[k]
                for at in range(spans[2 * k], spans[2 * k + 1]):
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
                spans[2 * kept], spans[2 * kept + 1] = spans[2 * k], spans[2 * k + 1]
                kept += 1
        count = kept
        if count == 0:
            return -1
        if not _move_prices(prices, slopes, live_grams, bound - wanted + 0.5, problem.references):
            break
    return free[_largest(values[:count])]


@helper
def _open_sentences(
    problem: Problem, status: Array, used: Array, room: int
) -> tuple[Array, Array, Array, Array, Array]:
    """The free sentences that fit and can still add a hit, with the n-grams that they can add.

    `spans` has the start and the end of each one's.
    Unsigned indices spare numba's test for negative ones, in the hottest loops.
    """
    free, spans = np.empty(len(status), np.int64), np.empty(2 * len(status), np.uint32)
    grams, repeats = np.empty(len(problem.grams), np.uint32), np.empty(len(problem.grams))
    open_copies = np.zeros(len(used), np.int64)
    count = end = 0
    gains, all_starts = problem.gains, problem.starts
    all_grams, all_repeats = problem.grams, problem.repeats
    for sentence in range(len(status)):
        if status[sentence] != FREE:
            continue
        status[sentence] = OUT
        if problem.words[sentence] > room:
            continue
        start = end
        for at in range(np.uint64(all_starts[sentence]), np.uint64(all_starts[sentence + 1])):
            gram, copies = np.uint64(all_grams[at]), 0
            while copies < all_repeats[at] and gains[gram, np.uint64(used[gram] + copies)]:
                copies += 1
                open_copies[gram] += gains[gram, np.uint64(used[gram] + open_copies[gram])] > 0
            if copies:
                grams[end], repeats[end] = gram, copies
                end += 1
        may_bridge = problem.heads[sentence] or problem.tails[sentence]
        if end > start or may_bridge or problem.keeps_idle:
            status[sentence], free[count] = FREE, sentence
            spans[2 * count], spans[2 * count + 1] = start, end
            count += 1
    return free[:count], spans, grams, repeats, open_copies


@helper(error_model="numpy")
def _knapsack(
    values: Array, words: Array, room: int, shares: Array, densities: Array
) -> tuple[float, float]:
    """Fills `shares` with the best fractional choice. Its value for the last word, and in all."""
    price = total = 0.0
    for k in range(len(values)):
        shares[k], densities[k] = 0, values[k] / words[k]
    for _ in range(len(values)):
        best = _largest(densities)
        if densities[best] <= 0:
            break
        if words[best] > room:
            shares[best], price = room / words[best], densities[best]
            break
        shares[best], densities[best] = 1, 0
        room -= words[best]
    for k in range(len(values)):
        if shares[k]:
            total += shares[k] * values[k]
    return price, total


@helper
def _largest(values: Array) -> int:
    """As `np.argmax`, which spends most of its time looking for NaN."""
    best, highest = 0, -np.inf
    for k in range(len(values)):
        if values[k] > highest:
            best, highest = k, values[k]
    return best


@helper
def _move_prices(prices: Array, slopes: Array, grams: Array, gap: float, highest: int) -> bool:
    """Polyak's step; false where the prices are already the best ones."""
    norm = 0.0
    for gram in grams:
        if (prices[gram] <= 0 and slopes[gram] > 0) or (
            prices[gram] >= highest and slopes[gram] < 0
        ):
            slopes[gram] = 0
        norm += slopes[gram] * slopes[gram]
    if norm < 1e-12:
        return False
    for gram in grams:
        prices[gram] = min(max(prices[gram] - gap / norm * slopes[gram], 0), highest)
    return True


@helper
def _where(values: Array, wanted: int) -> Array:
    found, count = np.empty(len(values), np.int64), 0
    for at in range(len(values)):
        if values[at] == wanted:
            found[count], count = at, count + 1
    return found[:count]


@helper
def _copy(source: Array, target: Array) -> None:
    for at in range(len(source)):
        target[at] = source[at]
