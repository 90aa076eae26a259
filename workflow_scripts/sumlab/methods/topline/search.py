"""The steps of a search for the best sets of sentences. A small one compiles nothing."""

from typing import Any

import numpy as np

from sumlab.core.compiling import call, can_wait
from sumlab.core.documents import Array
from sumlab.methods.topline import branch_and_bound
from sumlab.methods.topline.problem import Problem, Search

# A node's work grows with its problem's size. A core of 2026 does about this much in a second.
_WORK_A_SECOND = 200_000_000
# Without compiling, it does this much near the root, where the nodes are largest.
_PLAIN_WORK_A_SECOND = 100_000
_FEWEST_NODES = 50


def nodes_for(problem: Problem, seconds: float) -> int:
    """A limit on work in place of one on time, so that every machine stops at the same node."""
    return int(min(seconds * _WORK_A_SECOND / (_size(problem) + 1), 2**62)) + 1


def start_search(problem: Problem, most_optima: int) -> Search:
    count = len(problem.words)
    depth = min(count, problem.budget, problem.most_sentences) + 2
    status = np.zeros((depth, count), np.int8)
    status[0] = problem.tokens > 0
    prices = np.tile(problem.gains[:, 0] / 2, (depth, 1))
    optima = np.zeros((most_optima, count), np.bool_)
    return Search(status, prices, np.ones(depth), optima, np.array([0, 0, 0, 1]))


def evaluate(problem: Problem, chosen: Array) -> tuple[int, int]:
    """Hits and scale: recall is their ratio, and F1 twice that."""
    hits, scale = _run(branch_and_bound.evaluate, problem, chosen)
    return int(hits), int(scale)


def greedy(problem: Problem) -> Array:
    """Add the sentence that raises the score most, until none does."""
    if len(problem.bridges) > 1:  # a sentence then also changes the bigrams between others
        return _run(branch_and_bound.greedy, problem)
    count, width = len(problem.words), problem.gains.shape[1]
    # One entry for each copy of an n-gram in a sentence.
    holders = np.repeat(np.arange(count), np.diff(problem.starts)).repeat(problem.repeats)
    grams = problem.grams.repeat(problem.repeats)
    copies = np.arange(len(grams)) - (problem.repeats.cumsum() - problem.repeats).repeat(
        problem.repeats
    )
    chosen, used = np.zeros(count, bool), np.zeros(len(problem.gains), np.int64)
    is_open, room, hits, tokens, score = problem.tokens > 0, problem.budget, 0.0, 0, 0.0
    for _ in range(min(count, problem.most_sentences)):
        gains = problem.gains.take(grams * width + np.minimum(used[grams] + copies, width - 1))
        with_each = hits + np.bincount(holders, gains, count)
        units = np.maximum(problem.tokens + (tokens - problem.order + 1), 0)
        scales = np.maximum(units * (problem.references * problem.f1) + problem.reference_units, 1)
        scores = with_each / scales * (is_open & (problem.words <= room))
        best = scores.argmax()
        if scores[best] <= score:
            break
        own = slice(problem.starts[best], problem.starts[best + 1])
        used[problem.grams[own]] += problem.repeats[own]
        chosen[best], is_open[best], hits, score = True, False, with_each[best], scores[best]
        room, tokens = room - problem.words[best], tokens + problem.tokens[best]
    return chosen


def offer(problem: Problem, search: Search, chosen: Array) -> None:
    """Keep a set if it is at least as good as the best so far."""
    _run(branch_and_bound.offer, problem, search, chosen)


def advance(problem: Problem, search: Search, nodes: int) -> bool:
    """Work on up to `nodes` nodes; true once the search is complete."""
    # Nobody knows how many it will take, so it goes one by one for as long as it does not compile.
    while nodes and can_wait(branch_and_bound.advance, _plain_seconds(problem)):
        nodes -= 1
        if _run(branch_and_bound.advance, problem, search, 1):
            return True
    return branch_and_bound.advance(problem, search, nodes)


def next_contender(problem: Problem, search: Search, nodes: int) -> tuple[bool, int]:
    """Work on up to `nodes` nodes. Whether it stopped with a set on top that matches the best,
    and the nodes that it took."""
    if can_wait(branch_and_bound.next_contender, _plain_seconds(problem)):
        return _run(branch_and_bound.next_contender, problem, search, 1)
    return branch_and_bound.next_contender(problem, search, nodes)


def _run(kernel: Any, problem: Problem, *arguments: Any) -> Any:
    return call(kernel, problem, *arguments, seconds=_plain_seconds(problem))


def _plain_seconds(problem: Problem) -> float:
    """For the shortest search that is likely."""
    return _FEWEST_NODES * _size(problem) / _PLAIN_WORK_A_SECOND


def _size(problem: Problem) -> int:
    return len(problem.grams) + len(problem.words) + len(problem.gains)
