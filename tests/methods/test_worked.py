"""Values that follow from each method's definition."""

import math
from dataclasses import replace

import numpy as np
import pytest
from benchmarks import plain
from hypothesis import given
from hypothesis import strategies as st

import sumlab
from samples import output
from sumlab import Context, Document, Example, Link, Need, Query
from sumlab.core.budget import Budget
from sumlab.core.plugins.registry import plugin_class
from sumlab.methods.learning.njust_holdout import split_within_facets
from sumlab.methods.learning.njust_sampling import sample_negatives
from sumlab.methods.selection import Selector
from sumlab.text.citance_focus import focused_terms
from sumlab.text.citation_marks import without_markers
from sumlab.text.language import language, length
from sumlab.text.njust_similarities import nine_similarities
from sumlab.text.word_vectors import WordVectors

ENGLISH = language("en")
CONTEXT = Context("test", 1, 50, ENGLISH)
FIRST = WordVectors(
    {"words": ["cat", "dog", "cats"], "vectors": np.array([[2.0, 0], [0, 3], [1, 1]])}
)
SECOND = WordVectors({"words": ["cat", "dog"], "vectors": np.array([[1.0, 0], [-1, 0]])})


def predict(family, name, document, context=CONTEXT, **params):
    return plugin_class(family, name)(**params).predict(document, context)


@pytest.mark.parametrize("name", ["lexrank", "textrank", "lsa", "mmr"])
def test_the_sentence_that_joins_the_others_is_strictly_first(name):
    document = Document("d", ["alpha one", "beta two", "gamma three", "alpha beta gamma"])
    scores = predict("summarizers", name, document, **({"topics": 1} if name == "lsa" else {}))
    assert scores[3] > max(scores[:3])


@pytest.mark.parametrize(
    "name", ["lead", "random", "lexrank", "textrank", "lsa", "sumbasic", "mmr", "genetic"]
)
def test_capitals_are_summarized_and_repeats_keep_their_indices(name):
    documents = [
        Document("capitals", ["RED FOX RUNS.", "BLUE OWL SLEEPS."]),
        Document("repeats", ["Red fox."] * 3),
    ]
    assert [summary.sentences for summary in sumlab.summarize(documents, name)] == [
        (0, 1),
        (0, 1, 2),
    ]


def test_sumbasic_discounts_a_word_once_it_is_used():
    document = Document("d", ["fox fox", "fox elk", "owl owl"])
    assert sumlab.summarize([document], "sumbasic", words=4)[0].sentences == (0, 2)


def test_the_selector_applies_budget_ties_redundancy_and_order():
    sentences = ["red fox", "one two three four five", "red fox", "blue owl", "elk"]
    assert [*Selector(Budget(4)).select(sentences, np.array([1, 9, 1, 1, -np.inf]), ENGLISH)] == [
        0,
        2,
    ]
    choosy = Selector(Budget(6), redundancy=0.9)
    assert [*choosy.select(sentences, np.array([1, 0, 1, 2, -np.inf]), ENGLISH)] == [0, 3]


@pytest.mark.parametrize(
    ("settings", "summary"),
    [
        ({"words": 5}, "a b c\nz a"),
        ({"words": 5, "overflow": "skip"}, "a b c\nx"),
        ({"words": 5, "overflow": "stop"}, "a b c"),
        ({"words": 5, "overflow": "cut"}, "a b c\nz a"),
        ({"sentences": 2}, "a b c\nz a b c"),
        ({"sentences": 2, "block_trigrams": True}, "a b c\nx"),
        ({"sentences": 1, "words": 2}, "a b"),
        ({"sentences": 1, "words": 2, "overflow": "skip"}, "x"),
    ],
)
def test_lead_under_each_rule(settings, summary):
    document = Document("d", ["a b c", "z a b c", "x"])
    assert sumlab.summarize([document], "lead", **settings)[0].text == summary


def test_sentences_alone_lift_the_word_budget_and_chinese_counts_characters():
    long = Document("d", ["word " * 300, "Two."])
    assert sumlab.summarize([long], "lead", sentences=1)[0].sentences == (0,)
    assert length("A well-known word is 北京大学, which names a university.") == 12
    chinese = Document("d", ["大坝决堤了。", "救援队很快赶到现场。", "下雨了。"])
    assert sumlab.summarize([chinese], "lead", words=10, overflow="skip")[0].sentences == (0, 2)
    assert sumlab.summarize([chinese], "lead", words=7)[0].text == "大坝决堤了。\n救援"


def test_bm25():
    document = Document("d", ["fox fox owl", "elk"], queries=[Query("q", "The foxes (Elk, 2001)")])
    expected = math.log(2) * 2 * 2.2 / (2 + 1.2 * (0.25 + 0.75 * 3 / 2))
    assert predict("linkers", "bm25", document).tolist() == [[pytest.approx(expected), 0]]


def test_citation_markers_go_and_other_brackets_stay():
    text = (
        "Och and Ney (2003) tag [4, 7] words (Li et al., 1999; Wu, 2001a) by HMMs (hidden models)."
    )
    assert without_markers(text) == "tag words by HMMs (hidden models)."


def test_words_near_the_cited_papers_own_marker_weigh_most():
    weights = dict(
        focused_terms(
            Query("q", "Tagging (Li, 1999) and parsing (Wu, 2001)", marker="Wu, 2001"), ENGLISH
        )
    )
    assert weights == pytest.approx({"pars": 0.5 ** (0.5 / 8), "tag": 0.5 ** (1.5 / 8 + 1)})


def test_the_nine_similarities():
    found = nine_similarities(
        [["cat", "dog", "cat"]], [["cats", "cat", "dog", "ox", "cat"]], FIRST, SECOND
    )
    root = math.sqrt(0.5)
    assert {name: values[0, 0] for name, values in found.items()} == pytest.approx(
        {
            "jaccard": 2 / 4,
            "dice": 2 * 2 / (2 + 4),
            "word_overlap": 2,
            "bigram_overlap": 1,
            "subsequence": 3,
            "substring": 2,
            "levenshtein": (2 * (1 + 0 + 3 + 3 + 0) + (4 + 3 + 0 + 2 + 3)) / 15,
            "word2vec": (2 * (root + 1 + 0 + 1) + (root + 0 + 1 + 0)) / 12,
            "fasttext": (2 * (1 - 1 + 1) + (-1 + 1 - 1)) / 9,
        }
    )


TEXTS = st.lists(
    st.lists(st.sampled_from(["cat", "dog", "cats", "ox", "eel"]), max_size=8),
    min_size=1,
    max_size=4,
)


@given(TEXTS, TEXTS)
def test_the_nine_similarities_equal_a_pair_by_pair_version(queries, sentences):
    ours = np.stack([*nine_similarities(queries, sentences, FIRST, SECOND).values()], -1)
    theirs = [[plain.nine_similarities(q, s, FIRST, SECOND) for s in sentences] for q in queries]
    np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_negatives_are_the_most_middle_and_least_similar():
    similarities = -np.arange(13.0)
    assert sample_negatives(similarities, [0], 6) == [1, 2, 6, 7, 11, 12]
    assert sample_negatives(similarities, [0, 1], 3) == [2, 7, 12]
    assert sample_negatives(similarities[:3], [0], 9) == [1, 2]


def test_the_noun_filter_falls_back_to_every_sentence():
    document = Document(
        "d",
        ["The cat sleeps.", "A dog sleeps."],
        queries=[Query("a", "A cat sleeps."), Query("b", "An owl.")],
    )
    context = replace(
        CONTEXT, inputs={Need("vectors", "word2vec"): FIRST, Need("vectors", "fasttext"): SECOND}
    )
    table = {Need("features", "njust"): {"d": predict("features", "njust", document, context)}}
    context = replace(context, inputs=table, model={"classifier": 1.0})
    links = output(plugin_class("linkers", "njust")(classifier="tree"), document, context)
    assert [link.sentences for link in links] == [(0,), (0, 1)]


def test_jadavpurs_measures_and_its_answer_of_not_cited():
    document = Document("d", ["a b c e", "x"], queries=[Query("q", "a b c d"), Query("r", "y z")])
    found = predict("features", "jadavpur", document)
    # Five words and one unknown; the sentence has `a b` and `b c` once each, but not `c d`.
    language_model = math.log(2 / 7 * 2 / 7 * 1 / 7) / 3 + math.log(6)
    expected = {
        "jaccard": 1 / 3,
        "containment": 1 / 2,
        "language_model": language_model,
        "cosine": 3 / 4,
    }
    assert {name: values[0, 0] for name, values in found.items()} == pytest.approx(
        expected, rel=1e-5
    )
    context = replace(
        CONTEXT, inputs={Need("features", "jadavpur"): {"d": found}}, model={"filter": 1.0}
    )
    assert [
        link.sentences for link in output(plugin_class("linkers", "jadavpur")(), document, context)
    ] == [(0,), ()]


def test_jadavpurs_summary_is_by_facet_without_repeats_or_fragments():
    document = Document(
        "d", ["We got good results.", "We use a parser.", "We use a parser.", "Too short."]
    )
    links = [Link("a", (0, 3), ("result",)), Link("b", (1, 2), ("method",))]
    context = replace(CONTEXT, inputs={Need("facets", "jadavpur@jadavpur"): {"d": links}})
    summary = output(plugin_class("summarizers", "jadavpur")(), document, context)
    assert summary.text == "Method: We use a parser.\nResult: We got good results."


def test_njusts_summary_takes_the_cited_sentence_most_like_the_abstract():
    inputs = {
        Need("vectors", "fasttext"): FIRST,
        Need("linkers", "njust"): {"d": [Link("q", (1, 2))]},
    }
    context, method = (
        replace(CONTEXT, words=1, inputs=inputs),
        plugin_class("summarizers", "njust")(),
    )
    assert output(
        method, Document("d", ["cat", "dog", "cats"], kinds=["abstract", "body", "body"]), context
    ).sentences == (2,)
    # Without an abstract, the whole paper stands in.
    assert output(method, Document("d", ["dog dog dog", "dog", "cat"]), context).sentences == (1,)


def test_the_80_20_split_is_within_each_facet():
    links = [Link(str(k), (0,), ("aim" if k < 5 else "method",)) for k in range(20)]
    example = Example(
        Document("d", ["x"], queries=[Query(link.query_id, "") for link in links]), links
    )
    (training,), (held_out,) = split_within_facets([example], np.random.default_rng(0))
    assert sorted(link.facets for link in held_out.links) == [("aim",)] + [("method",)] * 3
    assert set(training.links) == set(links) - set(held_out.links)
