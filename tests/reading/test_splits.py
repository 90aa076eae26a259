"""No document changes its split, or is trained on, by accident."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import samples
from sumlab import Document, Example
from sumlab.core.folds import assign_folds
from sumlab.corpora.preparing.checks import moved_documents
from sumlab.corpora.scisummnet import with_splits
from sumlab.reading.splits import split_in_path
from sumlab.tables.corpus import CorpusTables, write_corpus


def read(numbers, with_ids=True, **options):
    rows = [{"sentences": [f"Text {n}."], "summary": "Text."} for n in numbers]
    if with_ids:
        rows = [row | {"id": f"d{n}"} for row, n in zip(rows, numbers, strict=True)]
    with tempfile.TemporaryDirectory() as folder:
        return samples.read("own", samples.write_jsonl(Path(folder, "c.jsonl"), rows), **options)


def splits(*arguments, **options):
    return {e.document.sentences[0]: e.split for e in read(*arguments, **options).examples}


@settings(max_examples=25)
@given(
    st.randoms(use_true_random=True), st.integers(100, 160), st.integers(100, 160), st.booleans()
)
def test_adding_removing_or_reordering_moves_no_other_document(rng, first, second, with_ids):
    before, after = (splits(rng.sample(range(200), size), with_ids) for size in (first, second))
    shared = before.keys() & after.keys()
    assert {name: before[name] for name in shared} == {name: after[name] for name in shared}
    assert {before[name] for name in shared} == {"train", "validation", "test"} or len(shared) < 50


def test_about_a_fifth_is_for_testing():
    assert list(splits(range(1000)).values()).count("test") == pytest.approx(200, abs=35)


def test_another_test_set_than_in_the_last_run_is_noticed(tmp_path):
    write_corpus(read(range(100)), tmp_path)
    corpus = CorpusTables(tmp_path / "documents.parquet")
    test, dev = set(corpus.listing().test), set(corpus.ids("dev"))
    assert moved_documents(corpus, test, dev) == ""
    warning = moved_documents(corpus, {min(dev)}, test)
    assert f"1 of its 1 documents have left it, and {len(test)} dev documents" in warning


@pytest.mark.parametrize(
    ("count", "sizes", "first_tested"),
    [
        (99, {"train": 99}, []),
        (100, {"train": 60, "validation": 20, "test": 20}, ["P07", "P12", "P15", "P20", "P21"]),
    ],
)
def test_scisummnet_keeps_the_split_of_our_published_figures(count, sizes, first_tested):
    papers = with_splits([Example(Document(f"P{k:02}", ["Text."])) for k in range(count)])
    assert Counter(paper.split for paper in papers) == sizes
    assert [paper.document.id for paper in papers if paper.split == "test"][:5] == first_tested


@pytest.mark.parametrize(
    ("path", "split"),
    [
        ("eval.jsonl", "eval"),
        ("evaluation-00000-of-00002.parquet", "eval"),
        ("train_set/a.jsonl", "train"),
        ("test_set/a.jsonl", "test"),
        ("partial-test/0000.parquet", "test"),
        ("data/Dev2.csv", "validation"),
        ("train_and_test/test.jsonl", "test"),
        ("contest/latest.jsonl", ""),
    ],
)
def test_paths_name_splits_as_for_hugging_face(path, split):
    assert split_in_path(Path(path), True) == split


@settings(max_examples=10)
@given(st.randoms(use_true_random=True), st.sampled_from(["", "train"]))
def test_equal_texts_share_a_split_and_a_fold(tmp_path_factory, rng, split):
    spellings = {"a": "Text {}.", "b": "text  {} ."}
    rows = [
        {"id": f"{rng.random()}", "text": text.format(n), "summary": "Text.", "split": split}
        for n in range(100)
        for text in spellings.values()
    ]
    folder = tmp_path_factory.mktemp("twins")
    write_corpus(samples.read("own", samples.write_jsonl(folder / "c.jsonl", rows)), folder)
    corpus = CorpusTables(folder / "documents.parquet")
    folds = assign_folds(corpus.ids("dev"), 5, corpus.groups)
    places = [(corpus.split(row["id"]), folds.get(row["id"])) for row in rows]
    assert places[::2] == places[1::2] and len(set(places)) >= 5


def test_editing_texts_moves_no_record_that_has_an_id_and_a_query(tmp_path):
    def splits_with(word, queries):
        rows = [
            {"id": f"d{n}-{k}", "text": f"Text {n}{word}.", "query": f"Why {k}?", "summary": "So."}
            for n in range(60)
            for k in range(queries)
        ]
        examples = samples.read("own", samples.write_jsonl(tmp_path / "c.jsonl", rows)).examples
        return {example.document.id: example.split for example in examples}

    before = splits_with("", 3)
    assert before == splits_with(" again", 3) and set(before.values()) == {
        "train",
        "validation",
        "test",
    }
    assert before.items() <= splits_with("", 11).items()
