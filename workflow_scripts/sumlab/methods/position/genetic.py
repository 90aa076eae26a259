"""The compiled genetic algorithm of García-Hernández and Ledeneva (2013): coverage x position."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sumlab.core.budget import NO_LIMIT, Budget
from sumlab.core.compiling import inlined_helper, kernel
from sumlab.core.documents import Array
from sumlab.text.language import length
from sumlab.text.ngram_counting import ngram_keys
from sumlab.text.tokens import Tokenizer

MUTATION_RATE = 0.5


class Landscape(NamedTuple):
    words: Array
    starts: Array  # each sentence's slice of `units`
    units: Array
    shares: Array  # each unit's frequency, over the sum of the `budget` highest
    weights: Array  # the position model's value for each sentence
    best_weights: Array  # [k]: the sum of the k highest weights
    budget: int
    most_sentences: int
    overflow: bool  # the last sentence may pass the budget, to be cut later


def build_landscape(
    sentences: Sequence[str],
    weights: Array,
    order: int,
    budget: Budget,
    overflow: bool,
    tokenizer: Tokenizer,
) -> Landscape:
    """If an equation gives negative weights, all are raised until the lowest is 0.

    A summary of k sentences is measured against the k highest weights. For an equation that falls
    with the position, those are the paper's f(1) to f(k).
    """
    words, starts, units, frequencies = _text_units(tuple(sentences), order, tokenizer)
    room = int(words.sum()) + 1 if budget.words == NO_LIMIT else budget.words
    weights = np.nan_to_num(weights, nan=0, posinf=1e100, neginf=-1e100)
    weights = weights - min(weights.min(), 0)
    weights = weights if weights.any() else np.ones(len(weights))
    return Landscape(
        words,
        starts,
        units,
        frequencies / max(np.sort(frequencies)[-room:].sum(), 1),
        weights,
        np.cumsum([0, *np.sort(weights)[::-1]]),
        room,
        budget.sentences,
        overflow,
    )


@lru_cache(1200)  # three orders of n-grams, for a shard of the default size
def _text_units(sentences: tuple[str, ...], order: int, tokenizer: Tokenizer) -> tuple[Array, ...]:
    """A sentence without a letter or digit gets 0 words, and stays out."""
    tokens = tokenizer.encode(sentences)
    size = tokens.vocabulary_size
    keys = [ngram_keys(tokens.ids[a:b], order, size) for a, b in pairwise(tokens.starts.tolist())]
    _, units, frequencies = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    words = np.array([length(text) * any(map(str.isalnum, text)) for text in sentences])
    owners = np.repeat(np.arange(len(keys)), [len(of_sentence) for of_sentence in keys])
    firsts = np.sort(np.unique(owners * len(frequencies) + units, return_index=True)[1])
    starts = np.searchsorted(owners[firsts], np.arange(len(keys) + 1))
    return words, starts, units[firsts].astype(np.int32), frequencies


def search_size(sentences: int) -> tuple[int, int]:
    """The population and the number of generations."""
    return min(max(2 * sentences, 40), 100), min(max(sentences, 40), 60)


@inlined_helper
def fitness(landscape: Landscape, chosen: Array, seen: Array, stamp: int) -> float:
    """`seen` holds, for each unit, the stamp of the last summary that had it."""
    _, starts, units, shares, weights = landscape[:5]
    coverage = position = 0.0
    for sentence in chosen:
        position += weights[sentence]
        # Unsigned indices spare numba's test for negative ones, in the hottest loop.
        for at in range(np.uint64(starts[sentence]), np.uint64(starts[sentence + 1])):
            unit = np.uint64(units[at])
            coverage += shares[unit] * (seen[unit] != stamp)
            seen[unit] = stamp
    return coverage * position / landscape.best_weights[len(chosen)] if len(chosen) else 0.0


@kernel
def evolve(landscape: Landscape, population: int, generations: int, seed: int) -> Array:
    """The fittest summary seen. An individual lists its set bits, and always fills the budget."""
    words, budget, overflow = landscape.words, landscape.budget, landscape.overflow
    state = np.uint64(2 * seed + 1)
    by_length = np.argsort(words, kind="mergesort")[np.sum(words == 0) :]
    # [room]: how many of `by_length` may still be added.
    fitting = np.searchsorted(words[by_length], np.arange(budget + 1), side="right")
    if overflow:
        fitting[1:] = len(by_length)
    width = min(len(words), budget, landscape.most_sentences) + 1
    parents, children = (
        np.zeros((population, width), np.int64),
        np.zeros((population, width), np.int64),
    )
    parent_sizes, sizes = np.zeros(population, np.int64), np.zeros(population, np.int64)
    scores, wheel = np.zeros(population), np.ones(population)
    seen, taken = np.zeros(len(landscape.shares), np.int64), np.zeros(len(words), np.int64)
    pool, stamp = np.zeros(2 * width, np.int64), 0
    best, best_score = np.zeros(0, np.int64), -1.0
    for generation in range(generations):
        for row in range(population):
            stamp += 1
            size, room, pooled = 0, budget, 0
            for _ in range(2 if generation else 0):
                state = _step(state)
                parent = _spin(wheel, _uniform(state) * wheel[-1])
                for k in range(parent_sizes[parent]):
                    pool[pooled] = parents[parent, k]
                    pooled += 1
            # Crossover draws from the parents' sentences until the budget is full.
            for left in range(pooled, 0, -1):
                state = _step(state)
                k = int(_uniform(state) * left)
                sentence, pool[k] = pool[k], pool[left - 1]
                fits = words[sentence] <= room or (overflow and room > 0)
                if fits and taken[sentence] != stamp and size < landscape.most_sentences:
                    children[row, size], taken[sentence] = sentence, stamp
                    size, room = size + 1, room - words[sentence]
            # Mutation drops one sentence; refilling adds others.
            state = _step(state) if size else state
            if size and _uniform(state) < MUTATION_RATE:
                state = _step(state)
                k = int(_uniform(state) * size)
                size, room, taken[children[row, k]] = size - 1, room + words[children[row, k]], 0
                children[row, k] = children[row, size]
            while room > 0 and size < landscape.most_sentences:
                choices, sentence = fitting[room], -1
                state = _step(state)
                first = int(_uniform(state) * choices)
                for k in range(first, first + choices):
                    candidate = by_length[k if k < choices else k - choices]
                    if taken[candidate] != stamp:
                        sentence = candidate
                        break
                if sentence < 0:
                    break
                children[row, size], taken[sentence] = sentence, stamp
                size, room = size + 1, room - words[sentence]
            sizes[row], scores[row] = size, fitness(landscape, children[row, :size], seen, stamp)
            if scores[row] > best_score + 1e-12:
                best, best_score = np.sort(children[row, :size]), scores[row]
        # The best so far always survives.
        children[0, : len(best)], sizes[0], scores[0] = best, len(best), best_score
        parents, children, parent_sizes, sizes = children, parents, sizes, parent_sizes
        wheel = np.cumsum((scores - scores.min()) ** 2 + 1e-18)
    return best


@inlined_helper
def _step(state: np.uint64) -> np.uint64:
    """A 64-bit linear congruential step; far cheaper here than the Mersenne Twister."""
    return state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@inlined_helper
def _uniform(state: np.uint64) -> float:
    return np.int64(state >> np.uint64(11)) * 2.0**-53


@inlined_helper
def _spin(wheel: Array, point: float) -> int:
    """The first slot that reaches `point`. Unlike a search, counting mispredicts no branch."""
    slot = 0
    for k in range(len(wheel) - 1):
        slot += wheel[k] < point
    return slot
