"""The sparse ways, which long documents take, against the definitions and the dense ways."""

import random

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import sumlab
from sumlab.core.rounding import product, settled
from sumlab.text import graph, vector_space
from sumlab.text.vector_space import Bags, tfidf


def sentences(count):
    rng, words = random.Random(1), [f"w{number}" for number in range(400)]
    weights = [1 / rank for rank in range(1, 401)]
    texts = [" ".join(rng.choices(words, weights, k=rng.randint(2, 12))) for _ in range(count)]
    return [*texts, "Unlike anything.", "Of the."]


def go_sparse(monkeypatch):
    for module in (vector_space, graph):
        monkeypatch.setattr(module, "MOST_DENSE", 0)


@pytest.mark.parametrize("method", ["lexrank", "textrank", "lsa", "sumbasic", "mmr"])
def test_sparse_and_dense_agree(method, monkeypatch):
    documents = [sumlab.Document("d", sentences(300))]
    (dense,) = sumlab.summarize(documents, method, words=60, redundancy=0.5)
    go_sparse(monkeypatch)
    (sparse,) = sumlab.summarize(documents, method, words=60, redundancy=0.5)
    assert sparse.scores == pytest.approx(dense.scores, rel=1e-5, abs=1e-12)
    assert sparse.sentences == dense.sentences


@pytest.mark.parametrize("method", ["lexrank", "textrank", "lsa", "sumbasic", "mmr"])
@pytest.mark.parametrize("text", ["Of the.", "Red fox runs past blue owls."])
def test_a_long_document_of_one_repeated_sentence(method, text, monkeypatch):
    go_sparse(monkeypatch)
    (summary,) = sumlab.summarize([sumlab.Document("d", [text] * 30)], method, words=12)
    assert not np.isnan(summary.scores).any()
    assert len(summary.text.split()) <= 12


@pytest.mark.parametrize("is_sparse", [False, True])
def test_overlaps_and_ranks_are_as_defined(is_sparse, monkeypatch):
    if is_sparse:
        go_sparse(monkeypatch)
    terms = [text.split() for text in sentences(40)]
    vectors = TfidfVectorizer(analyzer=list).fit_transform(terms).toarray()
    assert tfidf(terms) @ tfidf(terms).T == pytest.approx(vectors @ vectors.T, abs=1e-6)
    cosines = vectors @ vectors.T * (1 - np.eye(len(terms)))
    assert Bags.counting(terms).tfidf().overlaps() == pytest.approx(cosines, abs=1e-6)
    steps = np.where(cosines.any(axis=1, keepdims=True), cosines, 1)
    steps /= steps.sum(axis=1, keepdims=True)
    ranks = np.full(len(terms), 1 / len(terms))
    for _ in range(300):
        ranks = 0.15 / len(terms) + 0.85 * ranks @ steps
    assert graph.pagerank(cosines, 0.85) == pytest.approx(ranks, rel=1e-6)


def test_a_redundancy_of_one_drops_no_repeated_sentence():
    texts = sentences(60)[:-1]
    documents = [sumlab.Document(str(k), [text, text, *texts[:5]]) for k, text in enumerate(texts)]
    summaries = sumlab.summarize(documents, "lead", sentences=2, redundancy=1)
    assert {summary.sentences for summary in summaries} == {(0, 1)}


def test_a_large_sparse_product_equals_the_dense_one():
    rng = np.random.default_rng(0)
    vectors = (rng.random((1100, 900)) * (rng.random((1100, 900)) < 0.02)).astype(np.float32)
    assert (product(vectors, vectors.T) == settled(vectors.astype(float) @ vectors.T)).all()
