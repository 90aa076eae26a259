"""No document changes its split, or is trained on, by accident."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import samples
from sumlab.core.folds import assign_folds
from sumlab.corpora.tables.checks import moved_documents
from sumlab.corpora.tables.store import CorpusTables, write_corpus
from sumlab.formats.splits import split_in_path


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


def test_rank_gives_the_earlier_split_and_a_change_of_rule_is_noticed(tmp_path):
    earlier = {e.document.id: e.split for e in read(range(100), split_by="rank").examples}
    tested = {name for name, split in earlier.items() if split == "test"}
    assert tested == {name for name, fold in assign_folds(earlier, 5).items() if fold == 0}
    for rule in ("rank", "id"):
        write_corpus(read(range(100), split_by=rule), tmp_path / rule)
        corpus = CorpusTables(tmp_path / rule / "documents.parquet")
        warning = moved_documents(corpus, tested, earlier.keys() - tested)
        assert ("split_by: rank" in warning) == (rule == "id")


@pytest.mark.parametrize(
    ("path", "split"),
    [
        ("eval.jsonl", "test"),
        ("evaluation-00000-of-00002.parquet", "test"),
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


def test_a_file_without_a_split_beside_others_is_warned_of(tmp_path):
    rows = list(samples.records(6))
    samples.write_jsonl(tmp_path / "train.jsonl", rows[:3])
    samples.write_jsonl(tmp_path / "heldout.jsonl", rows[3:])
    with pytest.warns(UserWarning, match="3 documents, such as 'd0003', have no split"):
        samples.read("own", tmp_path)
