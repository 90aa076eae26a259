"""Wherever a lead is meant, it is a prefix of the text."""

import random

import pytest

import sumlab
from sumlab import Document


def documents(count=50):
    """No word occurs twice in a document, and a long sentence often stands before a short one."""
    rng = random.Random(1)
    for number in range(count):
        lengths = [rng.choice([1, 2, 5, 20]) for _ in range(rng.randint(1, 8))]
        sentences = [" ".join(f"s{k}w{w}" for w in range(n)) for k, n in enumerate(lengths)]
        sources = sorted(rng.randrange(3) for _ in sentences)
        yield Document(str(number), sentences, sources=sources)


@pytest.mark.parametrize("method", ["lead", "abstract"])
@pytest.mark.parametrize("budget", [1, 4, 12, 30])
def test_a_budget_in_words_gives_the_first_words(method, budget):
    texts = list(documents())
    for document, summary in zip(texts, sumlab.summarize(texts, method, words=budget), strict=True):
        assert summary.text.split() == " ".join(document.sentences).split()[:budget]


@pytest.mark.parametrize("budget", [1, 3])
def test_a_budget_in_sentences_gives_whole_sentences(budget):
    texts = list(documents())
    summaries = sumlab.summarize(texts, "lead", sentences=budget)
    for document, summary in zip(texts, summaries, strict=True):
        assert summary.text.split("\n") == document.sentences[:budget]


@pytest.mark.parametrize("budget", [1, 4, 12, 30])
def test_each_source_gives_a_prefix_of_itself(budget):
    texts = list(documents())
    summaries = sumlab.summarize(texts, "lead-by-source", words=budget)
    for document, summary in zip(texts, summaries, strict=True):
        taken = summary.text.split()
        assert len(taken) == min(budget, len(" ".join(document.sentences).split()))
        for source in set(document.sources):
            positions = [k for k, own in enumerate(document.sources) if own == source]
            words = document.text(positions).split()
            given = [word for word in taken if word in words]
            assert given == words[: len(given)]


def test_a_long_abstract_is_cut_and_has_no_gap():
    sentences = ["A title", "We tag words.", "It works on long noisy posts.", "Try it.", "Body."]
    paper = Document("d", sentences, kinds=["title", "abstract", "abstract", "abstract", "body"])
    assert sumlab.summarize([paper], "abstract", words=5)[0].text == "We tag words.\nIt works"


@pytest.mark.parametrize(("overflow", "text"), [("skip", "a b\nc d"), ("stop", "a b")])
def test_a_query_that_matches_nothing_gets_the_lead(overflow, text):
    document = Document("d", ["a b", "c d e f", "g"], query="zebra")
    with pytest.warns(UserWarning, match="takes the lead"):
        assert sumlab.summarize([document], "query", words=4, overflow=overflow)[0].text == text
