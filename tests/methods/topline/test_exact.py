from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sumlab.core.documents import Case
from sumlab.methods.topline.exact import ToplineFinder
from sumlab.statistics.formulas import precision_recall_f1
from sumlab.text.rouge import Rouge

WORDS = st.sampled_from(["a", "b", "c", "d", "e", "f", "a-b", "z"])


def texts(longest):
    return st.lists(WORDS, min_size=1, max_size=longest).map(" ".join)


def naive_score(text, references, order, measure):
    def grams(text):
        tokens = text.replace("-", " ").split()
        return Counter(zip(*(tokens[k:] for k in range(order)), strict=False))

    hits = sum((grams(text) & grams(reference)).total() for reference in references)
    wanted = sum(grams(reference).total() for reference in references)
    if measure == "f1":
        return Fraction(2 * hits, max(wanted + len(references) * grams(text).total(), 1))
    return Fraction(hits, max(wanted, 1))


def scored_against(text, references, rule, order):
    if rule == "average":
        return references
    by = (1 if rule == "best-rouge1" else order, "recall" if rule == "best" else "f1")
    return [max(references, key=lambda reference: naive_score(text, [reference], *by))]


def brute_force(sentences, references, budget, order, measure, most=None, rule="average"):
    scores = {}
    for size in range((most or len(sentences)) + 1):
        for chosen in combinations(range(len(sentences)), size):
            text = " ".join(sentences[k] for k in chosen)
            if len(text.split()) <= (budget or 1000):
                against = scored_against(text, references, rule, order)
                scores[chosen] = naive_score(text, against, order, measure)
    best = max(scores.values())
    optima = [chosen for chosen, score in scores.items() if score == best]
    if measure == "recall":
        optima = [
            c for c in optima if all(scores[c[:k] + c[k + 1 :]] < best for k in range(len(c)))
        ]
    return best, sorted(map(list, optima)) if best else [[]]


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("measure", ["f1", "recall"])
@settings(max_examples=300)
@given(
    st.lists(texts(4), min_size=1, max_size=9),
    st.lists(texts(12), min_size=1, max_size=3),
    st.integers(1, 16),
)
def test_scores_and_ties_equal_brute_force(order, measure, sentences, references, budget):
    best, optima = brute_force(sentences, references, budget, order, measure)
    found = ToplineFinder(budget, f"rouge{order}", measure, max_optima=600).find(
        sentences, references
    )
    assert (found.score, found.optima, found.proven) == (pytest.approx(best), optima, True)
    assert found.greedy_score <= found.score == found.bound
    one = ToplineFinder(budget, f"rouge{order}", measure, max_optima=0).find(sentences, references)
    assert len(one.optima) == 1 and one.optima[0] in optima

    summary = "\n".join(sentences[k] for k in found.optima[0])
    counts = Rouge(metrics=(f"rouge{order}",)).counts([Case("", summary, references)])
    assert precision_recall_f1(counts)[0, 0, 2 if measure == "f1" else 1] == found.score


@pytest.mark.parametrize("rule", ["average", "best", "best-f1", "best-rouge1"])
@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize("measure", ["f1", "recall"])
@given(
    st.lists(texts(4), min_size=1, max_size=7),
    st.lists(texts(10), min_size=2, max_size=3),
    st.tuples(st.none() | st.integers(1, 14), st.none() | st.integers(1, 4)).filter(any),
)
def test_each_budget_and_rule_equals_brute_force(
    rule, order, measure, sentences, references, budget
):
    words, most = budget
    best, optima = brute_force(sentences, references, words, order, measure, most, rule)
    settings = {"sentences": most, "references": rule}
    for cap in (600, 0):
        finder = ToplineFinder(words, f"rouge{order}", measure, max_optima=cap, **settings)
        found = finder.find(sentences, references)
        assert (found.score, found.proven) == (pytest.approx(best), True)
        assert found.optima == optima if cap else found.optima[0] in optima
    summary = "\n".join(sentences[k] for k in found.optima[0])
    counts = Rouge(references=rule, metrics=(f"rouge{order}",)).counts(
        [Case("", summary, references)]
    )
    assert precision_recall_f1(counts)[0, 0, 2 if measure == "f1" else 1] == found.score


def test_both_tied_optima_are_listed_and_share_the_credit():
    finder = ToplineFinder(2, measure="recall")
    found = finder.find(["red fox", "blue owl", "green elk"], ["red fox blue owl"])
    assert (found.score, found.optima, found.capped) == (0.5, [[0], [1]], False)
    assert found.credit(3) == [0.5, 0.5, 0]


def test_a_bigram_across_a_sentence_end_counts():
    found = ToplineFinder(2, "rouge2").find(["red", "elk", "fox"], ["red fox"])
    assert (found.score, found.optima, found.greedy_score) == (1, [[0, 2]], 0)


def test_the_cap_is_flagged_only_when_there_are_more():
    found = [ToplineFinder(1, max_optima=cap).find(["fox"] * 4, ["fox"]) for cap in (3, 4)]
    assert [(len(f.optima), f.capped) for f in found] == [(3, True), (4, False)]


def test_a_time_limit_gives_the_best_so_far_with_a_true_bound():
    import numpy as np

    rng = np.random.default_rng(0)
    sentences = [" ".join(f"w{k}" for k in rng.integers(150, size=7)) for _ in range(250)]
    references = [" ".join(f"w{k}" for k in rng.integers(150, size=90)) for _ in range(2)]
    hurried = ToplineFinder(80, seconds=0).find(sentences, references)
    proven = ToplineFinder(80, seconds=600).find(sentences, references)
    assert not hurried.proven and proven.proven
    assert hurried.greedy_score <= hurried.score <= proven.score <= hurried.bound < 1
