"""Plain versions of the fast code: peers for the benchmark, and independent truth for the tests."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.optimize import Bounds, LinearConstraint, milp

from sumlab.text.word_vectors import WordVectors

Words = Sequence[str]


def nine_similarities(first: Words, second: Words, *tables: WordVectors) -> list[float]:
    shared = len(set(first) & set(second))
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    runs = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for (i, a), (j, b) in product(enumerate(first), enumerate(second)):
        longest[i + 1][j + 1] = (
            longest[i][j] + 1 if a == b else max(longest[i][j + 1], longest[i + 1][j])
        )
        runs[i + 1][j + 1] = runs[i][j] + 1 if a == b else 0
    distances = [Levenshtein.distance(a, b) for a, b in product(first, second)]
    cosines = []
    for table in tables:
        a, b = (
            rows / np.linalg.norm(rows, axis=1, keepdims=True)
            for rows in map(table.rows, (first, second))
        )
        cosines.append(float((a @ b.T).mean()) if len(a) and len(b) else 0)
    return [
        shared / max(len(set(first) | set(second)), 1),
        2 * shared / max(len(set(first)) + len(set(second)), 1),
        shared,
        len(set(pairwise(first)) & set(pairwise(second))),
        longest[-1][-1],
        max(map(max, runs)),
        sum(distances) / max(len(distances), 1),
        *cosines,
    ]


def recall_topline(
    sentences: Sequence[Words], lengths: list[int], reference: Words, budget: int
) -> float:
    """One binary variable a sentence, and one for the hits of each of the reference's words."""
    wanted = Counter(reference)
    supply = np.array([[sentence.count(word) for sentence in sentences] for word in wanted])
    result = milp(
        [0] * len(sentences) + [-1] * len(wanted),
        constraints=[
            LinearConstraint(np.hstack([-supply, np.eye(len(wanted))]), ub=0),
            LinearConstraint([lengths + [0] * len(wanted)], ub=budget),
        ],
        integrality=[1] * len(sentences) + [0] * len(wanted),
        bounds=Bounds(0, [1] * len(sentences) + list(wanted.values())),
    )
    return -result.fun / len(reference)


class Genetic:
    """With one bit a sentence, and words as units."""

    def __init__(
        self, sentences: Sequence[Words], lengths: list[int], weights: list[float], budget: int
    ) -> None:
        self.sentences, self.lengths, self.weights, self.budget = (
            sentences,
            lengths,
            weights,
            budget,
        )
        self.frequencies = Counter(word for sentence in sentences for word in sentence)
        self.best_coverage = sum(count for _, count in self.frequencies.most_common(budget))
        self.best_weights = sorted(weights, reverse=True)

    def fitness(self, bits: Sequence[bool]) -> float:
        chosen = [k for k, bit in enumerate(bits) if bit]
        units = {word for k in chosen for word in self.sentences[k]}
        coverage = sum(self.frequencies[unit] for unit in units) / self.best_coverage
        position = sum(self.weights[k] for k in chosen)
        return coverage * position / sum(self.best_weights[: len(chosen)]) if chosen else 0

    def fill(self, bits: list[bool], pool: list[int], rng: random.Random) -> list[bool]:
        room = self.budget - sum(
            length for length, bit in zip(self.lengths, bits, strict=True) if bit
        )
        for k in rng.sample(pool, len(pool)):
            if not bits[k] and self.lengths[k] <= room:
                bits[k], room = True, room - self.lengths[k]
        return bits

    def evolve(self, population: int, generations: int, seed: int) -> float:
        rng, everything = random.Random(seed), list(range(len(self.lengths)))
        parents = [self.fill([False] * len(everything), everything, rng) for _ in range(population)]
        for _ in range(generations - 1):
            scores = [self.fitness(bits) for bits in parents]
            lowest = min(scores)
            wheel = [(score - lowest) ** 2 + 1e-18 for score in scores]
            children = [parents[scores.index(max(scores))]]
            while len(children) < population:
                mother, father = rng.choices(parents, wheel, k=2)
                pool = [k for k in everything if mother[k] or father[k]]
                child = self.fill([False] * len(everything), pool, rng)
                if any(child) and rng.random() < 0.5:
                    child[rng.choice([k for k in pool if child[k]])] = False
                children.append(self.fill(child, everything, rng))
            parents = children
        return max(map(self.fitness, parents))
