import random
from itertools import product

import numpy as np
import pytest
from benchmarks.plain import Genetic

import samples
import sumlab
from sumlab.core.budget import Budget
from sumlab.methods.position import genetic
from sumlab.text.language import words
from sumlab.text.tokens import Tokenizer


def fitness(landscape, chosen):
    return genetic.fitness(
        landscape, np.array(chosen, np.int64), np.zeros(len(landscape.shares), np.int64), 1
    )


def test_fitness_is_coverage_times_position():
    landscape = genetic.build_landscape(
        ["a b", "a c", "a b d"], 1 / np.arange(1, 4), 1, Budget(3), False, Tokenizer()
    )
    # Of the three highest frequencies 3 + 2 + 1, the second sentence has 3 + 1.
    assert fitness(landscape, [1]) == pytest.approx(4 / 6 * 0.5)
    assert fitness(landscape, [0, 2]) == pytest.approx(6 / 6 * (1 + 1 / 3) / (1 + 1 / 2))


@pytest.mark.parametrize("weights", [[-3, -2, -1], [0, 0, 0], [np.nan, 1, np.inf]])
def test_any_position_model_gives_a_finite_fitness(weights):
    landscape = genetic.build_landscape(
        ["a", "a", "a"], np.array(weights, float), 1, Budget(1), False, Tokenizer()
    )
    values = [fitness(landscape, [k]) for k in range(3)]
    assert values == sorted(values) and values[0] >= 0 and values[2] == 1


def test_it_reaches_the_brute_force_best_on_short_documents():
    rng, reached = random.Random(0), 0
    for seed in range(60):
        sentences, budget = samples.sentences(rng, rng.randint(6, 12)), rng.randint(20, 45)
        lengths = [len(sentence.split()) for sentence in sentences]
        weights = np.arange(1, len(sentences) + 1) ** -rng.random()
        plain = Genetic([*map(words, sentences)], lengths, weights.tolist(), budget)
        rooms = {
            bits: budget - np.dot(bits, lengths) for bits in product((0, 1), repeat=len(lengths))
        }
        full = [
            b
            for b, room in rooms.items()
            if 0
            <= room
            < min((n for n, bit in zip(lengths, b, strict=True) if not bit), default=99)
        ]
        landscape = genetic.build_landscape(
            sentences, weights, 1, Budget(budget), False, Tokenizer()
        )
        chosen = genetic.evolve(landscape, *genetic.search_size(len(sentences)), seed)
        bits = tuple(int(k in chosen) for k in range(len(sentences)))
        assert bits in full
        reached += plain.fitness(bits) == pytest.approx(max(map(plain.fitness, full)))
    assert reached >= 0.95 * 60


def test_the_papers_option_fills_the_budget_and_cuts_there():
    document = sumlab.Document("d", samples.sentences(random.Random(0), 12))
    (summary,) = sumlab.summarize([document], "genetic", words=25, overflow="cut")
    assert len(summary.text.split()) == 25
    assert document.text(summary.sentences).startswith(summary.text)
