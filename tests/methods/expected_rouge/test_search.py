"""The search for the best expected ROUGE, against brute force."""

from collections import Counter
from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sumlab.core.budget import Budget
from sumlab.methods.expected_rouge.ngrams import HashedWords, Ngrams
from sumlab.methods.expected_rouge.search import REFERENCES, ExpectedHits, best_extract
from sumlab.text.language import language

SENTENCES = st.lists(
    st.lists(st.sampled_from("bcdfg"), max_size=6).map(" ".join), min_size=1, max_size=8
)
BUDGETS = st.builds(Budget.of, st.none() | st.integers(1, 20), st.none() | st.integers(1, 4))
COPIES = 3


def expected_at_random(sentences, seed):
    """Also the same chances by each n-gram's words, for a score that shares no code."""
    rng, words = np.random.default_rng(seed), HashedWords(sentences, language("en"))
    expected, by_text = [], {}
    for order in (1, 2):
        grams = Ngrams(words, order)
        hits = rng.integers(0, REFERENCES, (len(grams.keys), COPIES), endpoint=True)
        hits = -np.sort(-hits * (rng.random(hits.shape) < 0.6)) / REFERENCES
        expected.append(ExpectedHits(grams, hits))
        for start, row in zip(grams.first(grams.word), hits, strict=True):
            by_text[tuple(words.texts[start : start + order])] = row
    return expected, by_text


def expected_f1(sentences, chosen, chances, reference_tokens):
    texts = [sentences[position].split() for position in chosen]
    counts = Counter(
        tuple(text[k : k + n]) for text in texts for n in (1, 2) for k in range(len(text) - n + 1)
    )
    hits = sum(chances[gram][:count].sum() for gram, count in counts.items())
    return hits / (sum(map(len, texts)) + reference_tokens)


@given(SENTENCES, BUDGETS, st.integers(1, 15), st.integers(0, 1000))
def test_the_search_finds_what_brute_force_does(sentences, budget, reference_tokens, seed):
    expected, chances = expected_at_random(sentences, seed)
    costs = np.array([len(sentence.split()) for sentence in sentences])
    allowed = [
        chosen
        for size in range(min(len(sentences), budget.sentences) + 1)
        for chosen in combinations(range(len(sentences)), size)
        if costs[list(chosen)].sum() <= budget.words
    ]
    best = max(expected_f1(sentences, chosen, chances, reference_tokens) for chosen in allowed)
    found = best_extract(expected, costs, reference_tokens, budget, 10_000)
    assert found.proven and tuple(found.sentences) in allowed
    assert abs(expected_f1(sentences, found.sentences, chances, reference_tokens) - best) < 1e-9


def test_a_repeated_sentence_is_taken_once_with_no_rule_against_it():
    sentences = ["cats purr", "cats purr", "dogs bark"]
    words = HashedWords(sentences, language("en"))
    grams = Ngrams(words, 1)
    chances = np.where(grams.counts == 2, 0.9, 0.6)[:, None]
    found = best_extract([ExpectedHits(grams, chances)], words.lengths, 4, Budget(4), 100)
    assert found.sentences == [0, 2]
