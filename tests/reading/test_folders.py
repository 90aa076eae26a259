"""Which files of a folder are documents, references and splits. Every input is model-written."""

import json
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sumlab
from samples import pdf, write
from sumlab.reading.layouts import aligned_lines

TEXT, GIST, OTHER = "Snow fell.", "It snowed.", "Owls hunt."


def read(folder, layout, **options):
    for name, content in layout.items():
        write(Path(folder, name), content)
    return sumlab.read_corpus(folder, **options)


def table(mark, count=2, ids=None, **more):
    rows = ({"text": f"Snow fell on {mark} {k}.", "summary": GIST, **more} for k in range(count))
    rows = (row | ({} if ids is None else {"id": f"{ids}{k}"}) for k, row in enumerate(rows))
    return "\n".join(map(json.dumps, rows))


@pytest.mark.parametrize("rival", ["bart_summaries", "abstracts", "T5-summaries", "gold"])
@pytest.mark.parametrize("place", ["{}/a.txt", "a/{}.txt"])
def test_two_kinds_of_summaries_are_refused_until_one_is_named(rival, place, tmp_path):
    texts = {"text": TEXT, "summaries": GIST, rival: OTHER}
    layout = {place.format(name): text for name, text in texts.items()}
    with pytest.raises(sumlab.InputError, match=f"(?=.*'{rival}')(?=.*'summaries').*--column"):
        read(tmp_path, layout)
    (example,) = read(tmp_path, {}, columns={"summaries": "summaries"})
    assert (example.document.sentences, example.summaries()) == ([TEXT], [GIST])


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"docs/a.txt": TEXT, "bart_summaries/a.txt": OTHER}, "or a system's outputs"),
        ({"docs/a.txt": TEXT, "refs/a.txt": GIST, "mine/a.txt": OTHER}, "docs, mine each have 'a'"),
        (
            {"news/a.txt": TEXT, "refs/a.txt": GIST, "mine/a.txt": OTHER},
            "mine/a.txt or .*news/a.txt",
        ),
    ],
)
def test_a_systems_outputs_become_neither_references_nor_documents(layout, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        read(tmp_path, layout)


SPLIT_TABLES = {"train.jsonl": table("a", 1), "test.jsonl": table("b", 1)}
LONG = "Snow fell on the pass all night, and the road was closed until noon."


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"a.md": TEXT, "b.md": OTHER, "more.csv": f"text\n{GIST}"}, "a.md, b.md could.*one table"),
        ({"a.pdf": "", "more.csv": f"text\n{GIST}"}, "a.pdf could"),
        (SPLIT_TABLES | {"a.pdf": "", "b.pdf": ""}, "a.pdf, b.pdf could"),
        (SPLIT_TABLES | {"test/a.md": TEXT}, "test/a.md could"),
        ({"a.txt": TEXT, "a.md": OTHER}, "a.md: could be another format of a.txt.*rename"),
        ({"a.txt": "Snow fell on the pass.", "a.rst": LONG}, "a.rst: could be another format"),
        ({"a.txt": TEXT, "b.rst": OTHER}, "b.rst could.*convert"),
        ({"docs/a.txt": TEXT, "refs/a.txt": GIST, "docs/b.docx": ""}, "docs/b.docx could.*convert"),
    ],
)
def test_a_document_that_would_be_lost_is_refused(layout, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        read(tmp_path, layout)


@pytest.mark.parametrize(
    ("layout", "count"),
    [
        (SPLIT_TABLES | {"paper.pdf": "", "README_de.md": OTHER, "index.xml": "<?xml version='1.0'?><a/>"}, 2),
        ({"a.txt": TEXT, "README.rst": OTHER, "LICENSE": OTHER, "plot.png": "", "get.py": ""}, 1),
        ({"a.txt": LONG, "a.md": f"# Roads\n\n*{LONG}*", "a.html": f"<p>{LONG}</p>", "a.docx": ""}, 1),
    ],
)  # fmt: skip
def test_copies_and_files_about_the_corpus_are_left_out(layout, count, tmp_path):
    assert len(read(tmp_path, layout)) == count


def test_a_pdf_is_a_copy_only_of_its_own_text(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf([[(10, LONG)]]))
    assert [e.document.sentences for e in read(tmp_path, {"a.txt": LONG})] == [[LONG]]
    with pytest.raises(sumlab.InputError, match="could be another format"):
        read(tmp_path, {"a.txt": OTHER})


def test_numbered_folders_of_summaries_are_further_references(tmp_path):
    layout = {"docs/a.txt": TEXT, "ref1/a.txt": GIST, "ref2/a.txt": OTHER}
    assert [example.summaries() for example in read(tmp_path, layout)] == [[GIST, OTHER]]


@pytest.mark.parametrize(
    "reference", ["short/{0}/{0}.{1}.ref", "short/{0}/{1}.txt", "short/x/{0}_{1}.gold"]
)
def test_a_named_folder_is_read_whatever_its_suffixes_and_depth(reference, tmp_path):
    layout = {f"long/{name}.txt.raw": TEXT for name in ("fan", "mug")}
    layout |= {reference.format(name, k): f"{name} {k}." for name in ("fan", "mug") for k in (1, 2)}
    found = read(tmp_path, layout, columns={"text": "long", "summaries": "short"})
    assert {e.document.id: e.summaries() for e in found} == {
        "fan": ["fan 1.", "fan 2."],
        "mug": ["mug 1.", "mug 2."],
    }


@pytest.mark.parametrize("name", ["docs/{}.txt", "d{}/text.txt", "test-{}.jsonl", "{}.source"])
def test_files_come_in_natural_order(name, tmp_path):
    texts = [f"Snow fell {number} times." for number in range(1, 13)]
    as_saved = (json.dumps({"text": text}) if "json" in name else text for text in texts)
    found = read(tmp_path, {name.format(k): text for k, text in enumerate(as_saved, 1)})
    assert [example.document.sentences[0] for example in found] == texts


def test_each_files_name_is_parsed_a_fixed_number_of_times(tmp_path, monkeypatch):
    """Looking through the whole folder for each source's target took quadratic time."""
    calls, parts = Counter(), aligned_lines._parts
    monkeypatch.setattr(aligned_lines, "_parts", lambda path: calls.update([path]) or parts(path))
    layout = {f"{k}.{side}.txt": TEXT for k in range(60) for side in ("source", "target")}
    assert len(read(tmp_path, layout)) == 60 and max(calls.values()) < 10


@pytest.mark.parametrize(
    ("names", "splits"),
    [
        (["Log-TestSet.jsonl", "Log-TrainingSet.jsonl"], ["test", "train"]),
        (["DEVSET.jsonl", "testdata.jsonl", "trainset2.jsonl"], ["validation", "test", "train"]),
        (["eval.jsonl", "test.jsonl", "train.jsonl"], ["validation", "test", "train"]),
        (["eval.jsonl", "train.jsonl"], ["test", "train"]),
        (["test-00000-of-00002-1f0c.jsonl", "test-00001-of-00002-b7e2.jsonl"], ["test", "test"]),
        (["test/a.jsonl", "test/b.jsonl"], ["test", "test"]),
        (["latest.jsonl", "protests.jsonl", "sport.jsonl"], ["train"] * 3),
    ],
)
def test_names_give_splits(names, splits, tmp_path):
    found = read(tmp_path, {name: table(name, 1) for name in names})
    assert [example.split for example in found] == splits


@pytest.mark.parametrize(
    "names",
    [
        ["test-0.jsonl", "extra_test-0.jsonl"],
        ["1.0/test.jsonl", "2.0/test.jsonl"],
        ["en/data.jsonl", "de/data.jsonl"],
        ["test.json", "test.jsonl"],
        ["notes.json", "notes.jsonl"],
        ["test_v1.jsonl", "test_v2.jsonl"],
        ["test.jsonl", "test (1).jsonl"],
        ["dev.jsonl", "validation.jsonl"],
    ],
)
def test_tables_that_may_be_versions_are_not_joined(names, tmp_path):
    with pytest.raises(sumlab.InputError, match="two versions") as refusal:
        read(tmp_path, {name: table(name) for name in names})
    assert all(name in str(refusal.value) for name in names)


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"train.jsonl": table("a"), "rest.jsonl": table("b")}, "rest.jsonl, line 1: has no split"),
        ({"a.csv": "text,summary,split\nA.,B.,test\nC.,D.,\n"}, "line 3: has no split"),
        ({"train/test.jsonl": table("a")}, "names two splits"),
        ({"test.jsonl": table("a", split="train")}, "its file's name says test"),
        (
            {"fit.jsonl": table("a"), "heldout.jsonl": table("b")},
            "heldout.jsonl: its name may mean",
        ),
        ({"test.jsonl": table("a", ids=""), "train.jsonl": table("a", ids="")}, "already used"),
        ({"test.jsonl": table("a", ids="n"), "train.jsonl": table("b", ids="n")}, "already used"),
    ],
)
def test_a_split_in_doubt_is_refused(layout, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        read(tmp_path, layout)


def test_eval_in_a_column_is_validation_only_beside_a_test_split(tmp_path):
    layout = {"a.jsonl": f"{table('a', 1, split='eval')}\n{table('b', 1, split='train')}"}
    assert [example.split for example in read(tmp_path, layout)] == ["test", "train"]
    layout["a.jsonl"] += f"\n{table('c', 1, split='test')}"
    assert [example.split for example in read(tmp_path, layout)] == ["validation", "train", "test"]


def test_splits_may_each_number_their_rows_and_outputs_use_the_tests_numbers(tmp_path):
    folder = tmp_path / "corpus"
    found = read(folder, {f"{split}.jsonl": table(split, ids="") for split in ("train", "test")})
    assert [example.document.id for example in found] == ["0", "1", "train-0", "train-1"]
    outputs = write(tmp_path / "mine.csv", f"id,summary\n1,{OTHER}\n0,{GIST}\n")
    with pytest.warns(UserWarning, match="equal their references"):
        assert sumlab.compare([outputs], folder).set_index("metric").value["rouge1_f1"] == 0.5


def test_a_lone_test_file_is_all_for_testing(tmp_path):
    path = write(tmp_path / "test.jsonl", table("a", 120))
    assert {example.split for example in sumlab.read_corpus(path)} == {"test"}


def file_names(words):
    return st.builds(
        lambda form, word, case: form.format(case(word)),
        st.sampled_from(["{}.jsonl", "Notes-{}Set.jsonl", "my{}.jsonl", "{}data.json", "a_{}-01.jsonl",
                         "{}/rows.jsonl", "{}_split/b.jsonl", "x{}x/c.jsonl", "train/{}.jsonl", "v2.{}.jsonl"]),
        st.sampled_from(words),
        st.sampled_from([str.lower, str.upper, str.title]),
    )  # fmt: skip


@given(
    file_names(["test", "testing", "heldout", "hold_out", "unseen", "devtest", "train_test"]),
    st.lists(
        file_names(["train", "training", "dev", "eval", "all", "fit"]), min_size=1, max_size=2
    ),
    st.sampled_from([None, ""]),
)
def test_no_row_of_a_test_file_reaches_training_whatever_the_names(test, others, ids):
    layout = {name: table(f"other{k}", 3, ids) for k, name in enumerate(others)}
    with tempfile.TemporaryDirectory() as folder:
        try:
            found = read(folder, layout | {test: table("secret", 3, ids)})
        except sumlab.InputError as refusal:
            assert ".json" in str(refusal)
            return
    assert [e.split for e in found if "secret" in e.document.sentences[0]] == ["test"] * 3
