"""`compare` and `rouge` with what a notebook holds. A summary meets its own references, or none."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import sumlab
from samples import write, write_jsonl
from sumlab import Document, Example, InputError, Reference, Summary

pytestmark = pytest.mark.filterwarnings("ignore:.*equal their references")
IDS = ["x", "y", "z", "w"]
REFERENCES = ["red fox ran far", "blue owl flew up", "green elk ate moss", "old cod swam off"]
# Against its own reference each recalls 1, 2, 3 or 4 words of 4, and against any other none.
MINE = ["red", "blue owl", "green elk ate", "old cod swam off"]
RECALLS = [0.25, 0.5, 0.75, 1]
FRAME = pd.DataFrame({"id": IDS, "mine": MINE, "reference": REFERENCES})
SHUFFLED = FRAME.iloc[[2, 0, 3, 1]]
LONG = SHUFFLED[["id", "mine"]].melt("id", var_name="system", value_name="summary")
MINE_BY_ID = dict(zip(SHUFFLED.id, SHUFFLED.mine, strict=True))
REFERENCES_BY_ID = dict(zip(IDS, REFERENCES, strict=True))
EXAMPLES = [
    Example(Document(k, ["Text."]), [], [Reference(r)]) for k, r in REFERENCES_BY_ID.items()
]
CONTAINERS = [list, tuple, iter, np.array, pd.Series, pd.Index, pd.Categorical, pa.array]


def recall(systems, gold, **options):
    """Of the last system, with the number of documents."""
    scores = sumlab.compare(systems, gold, metrics=["rouge1"], **options)
    last = scores[scores.metric == "rouge1_recall"].iloc[-1]
    return last.value, last.n


@pytest.mark.parametrize("container", CONTAINERS, ids=lambda each: each.__name__)
def test_anything_with_an_order_holds_texts(container):
    assert recall({"mine": container(MINE)}, container(REFERENCES)) == (0.625, 4)
    found = sumlab.rouge(container(MINE), container(REFERENCES))
    assert [each["rouge1"]["recall"] for each in found] == RECALLS


MATCHED = {
    "dicts": ({"mine": MINE_BY_ID}, REFERENCES_BY_ID),
    "a dict's values": ({"mine": MINE}, REFERENCES_BY_ID.values()),
    "a series from a dict": ({"mine": pd.Series(MINE_BY_ID)}, REFERENCES_BY_ID),
    "a frame from dicts": (pd.DataFrame({"mine": MINE_BY_ID}), pd.Series(REFERENCES_BY_ID)),
    "examples": ({"mine": MINE_BY_ID}, EXAMPLES),
    "numbers as ids": (
        {"mine": dict(reversed(list(enumerate(MINE))))},
        [Example(Document(k, []), [], [Reference(r)]) for k, r in enumerate(REFERENCES)],
    ),
    "summaries": ({"mine": [Summary(text, ()) for text in MINE]}, iter(EXAMPLES)),
    "several references": ({"mine": MINE}, np.array([[text, text] for text in REFERENCES])),
    "padded references": ({"mine": MINE}, [[text, None, np.nan, ""] for text in REFERENCES]),
    "one shuffled frame": ({"mine": SHUFFLED.mine}, SHUFFLED.reference),
    "a frame's own columns": (SHUFFLED[["mine"]], SHUFFLED),
    "wide with ids": (SHUFFLED[["id", "mine"]], FRAME[["id", "reference"]]),
    "another usual name": (SHUFFLED[["id", "mine"]].rename(columns={"id": "Doc_ID"}), EXAMPLES),
    "long": (LONG, EXAMPLES),
    "long by its index": (LONG.set_index(["system", "id"]), EXAMPLES),
    "long in order": (FRAME[["mine"]].melt(var_name="system", value_name="summary"), REFERENCES),
    "an index with any name": (
        {"mine": dict(enumerate(MINE, 1))},
        SHUFFLED.set_axis(pd.Index(SHUFFLED.index + 1, name="guid"))[["reference"]],
    ),
}


@pytest.mark.parametrize("case", MATCHED)
def test_summaries_meet_their_own_references(case):
    assert recall(*MATCHED[case]) == (0.625, 4)


def test_a_frames_columns_may_be_named():
    long = LONG.rename(columns={"id": "guid", "summary": "pred"})
    for gold in (EXAMPLES, FRAME[["id", "reference"]].rename(columns={"id": "guid"})):
        assert recall(long, gold, columns={"id": "guid", "output": "pred"}) == (0.625, 4)


def test_files_and_lists_can_be_mixed(tmp_path):
    lines, gold = (write(tmp_path / n, "\n".join(t)) for n, t in (("a", MINE), ("g", REFERENCES)))
    table = write_jsonl(tmp_path / "a.jsonl", LONG[["id", "summary"]].to_dict("records"))
    assert recall({"list": MINE, "file": lines}, REFERENCES) == (0.625, 4)
    assert recall({"file": lines, "list": MINE}, gold) == (0.625, 4)
    assert recall({"list": MINE, "file": table}, EXAMPLES) == (0.625, 4)
    assert recall([str(lines)], str(gold)) == (0.625, 4)
    for systems, references in (({"a": str(lines)}, gold), ({"a": lines}, str(gold))):
        with pytest.raises(InputError, match=r"got the name of a file; write Path\("):
            sumlab.compare(systems, references)
    assert recall({"names": [str(lines)]}, [str(lines)]) == (1, 1)


def test_one_text_is_one_document():
    assert recall({"mine": MINE[1]}, REFERENCES[1]) == (0.5, 1)
    assert recall({"mine": Summary(MINE[1], ())}, EXAMPLES[1]) == (0.5, 1)
    for references in (REFERENCES[:2], iter(REFERENCES[:2]), pd.Series(REFERENCES[:2])):
        assert sumlab.rouge(MINE[1], references)["rouge1"]["recall"] == 2 / 8


def test_rouge_answers_in_the_order_of_the_summaries():
    for candidates in (MINE_BY_ID, pd.Series(MINE_BY_ID)):
        found = sumlab.rouge(candidates, REFERENCES_BY_ID)
        assert [each["rouge1"]["recall"] for each in found] == [0.75, 0.25, 1, 0.5]


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_summary_scores_0_and_a_missing_reference_is_counted(missing):
    with pytest.warns(UserWarning, match="1 of 4 summaries by mine are empty"):
        assert recall({"mine": pd.Series([*MINE[:3], missing])}, REFERENCES) == (1.5 / 4, 4)
    gold = FRAME[["reference"]].assign(reference=[missing, *REFERENCES[1:]])
    with pytest.warns(UserWarning, match="1 of 4 documents have no reference"):
        assert recall({"mine": MINE}, gold) == (0.75, 3)
    with pytest.raises(InputError, match="document 1: no reference"):
        recall({"mine": MINE}, gold.reference)


def test_a_part_of_the_summaries_is_not_taken_for_the_held_out_part(tmp_path):
    corpus = pd.DataFrame({"id": [f"d{k}" for k in range(100)]})
    corpus = corpus.assign(text=corpus.id + " was here.", summary=corpus.id + " came.")
    examples = sumlab.read_corpus(corpus)
    held_out = {e.document.id: e.document.id for e in examples if e.split == "test"}
    assert recall({"mine": held_out}, examples) == (0.5, len(held_out))
    for gold in (corpus, examples):
        with pytest.raises(InputError, match="summaries, but there are 100 documents"):
            recall({"mine": corpus.id.tolist()[: len(held_out)]}, gold)
    lacking = next(e.document.id for e in examples if e.split == "train")
    nearly_all = {name: name for name in corpus.id if name != lacking}
    rows = [{"id": name, "summary": name} for name in nearly_all]
    for system in (nearly_all, write_jsonl(tmp_path / "a.jsonl", rows)):
        with pytest.raises(InputError, match=f"the id '{lacking}' has no summary"):
            recall({"mine": system}, corpus)


DIFFERENT = "have different indexes"
NO_ID = "has no `id` that says which document"
REFUSED = {
    "shuffled": ({"mine": SHUFFLED.mine}, FRAME.reference, DIFFERENT),
    "filtered apart": ({"mine": FRAME.mine[1:]}, FRAME.reference[:-1], DIFFERENT),
    "shuffled gold with ids": (FRAME[["mine"]], SHUFFLED, DIFFERENT),
    "one of two shuffled": ({"a": FRAME.mine, "b": SHUFFLED.mine}, REFERENCES, DIFFERENT),
    "keys in another order": ({"mine": SHUFFLED.mine}, dict(enumerate(REFERENCES)), DIFFERENT),
    "filtered": ({"mine": FRAME.mine[1:]}, FRAME, "3 rows in the system 'mine', but 4 in the ref"),
    "long and shuffled": (LONG.drop(columns="id").iloc[::-1], REFERENCES, NO_ID),
    "long with other ids": (LONG.rename(columns={"id": "guid"}), REFERENCES, NO_ID),
    "long without a system": (LONG.assign(system=None), EXAMPLES, "a row has no system"),
    "long without a summary": (LONG.drop(columns="summary"), EXAMPLES, "one column of summaries"),
    "long with an id twice": (pd.concat([LONG, LONG]), EXAMPLES, "an id is used twice"),
    "ids for a list": ({"a": dict(enumerate(MINE, 1))}, REFERENCES, "the references have none"),
    "an unknown id": ({"a": MINE_BY_ID | {"v": "x"}}, EXAMPLES, "'v' is not in the corpus"),
    "too few": ({"a": MINE[1:]}, REFERENCES, "has 3 summaries, but there are 4 documents"),
    "one text for many": ({"a": "red fox"}, REFERENCES, "has 1 summaries, but there are 4"),
    "no name": (MINE, REFERENCES, "red: no such file; to score texts, give the systems as a map"),
    "a long text": (["字" * 300], REFERENCES, "no such file"),
    "lists without names": ([MINE, MINE], REFERENCES, "expected a map from name to texts"),
    "one name twice": ({1: MINE, "1": MINE}, REFERENCES, "a name of its own"),
    "an empty name": ({"": MINE}, REFERENCES, "a name of its own"),
    "no system": ({}, REFERENCES, "no system"),
    "None": (None, REFERENCES, "expected a map from name to texts"),
    "a set": ({"a": set(MINE)}, REFERENCES, "expected a list of texts.* got the set"),
    "bytes": ({"a": [b"red"] * 4}, REFERENCES, "expected each summary to be a text"),
    "tokens": ({"a": [t.split() for t in MINE]}, REFERENCES, "expected each summary to be a text"),
    "a frame as a system": ({"a": FRAME}, REFERENCES, "has ids, but the references have none"),
    "a number": ({"a": np.array(5)}, REFERENCES, "expected a list of texts"),
    "no references": ({"a": []}, [], "holds no reference"),
    "None as references": ({"a": MINE}, None, "the references: expected texts"),
    "numbers as references": ({"a": MINE}, [1, 2, 3, 4], "expected a text or a list of texts"),
    "records": ({"a": MINE}, FRAME.to_dict("records"), "expected a text or a list of texts"),
    "nested arrays": ({"a": MINE}, np.full((4, 2, 2), "x"), "expected each reference to be a text"),
    "a path among texts": ({"a": MINE[:2]}, ["x", Path("y")], "expected a text or a list"),
    "texts as References": (
        {"a": "x"},
        [Example(Document("d", []), [], ["x"])],
        "list of Reference",
    ),
    "a text as a Document": ({"a": "x"}, [Example("Text.")], "expected a Document"),
    "a blank Reference": ({"a": "x"}, [Example(Document("d", []), [], [Reference("")])], "no word"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_could_be_matched_wrongly_is_refused(case):
    *given, message = REFUSED[case]
    with pytest.raises(InputError, match=message):
        sumlab.compare(*given)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"stemming": True}, "unknown keyword 'stemming'; did you mean 'stem'"),
        ({"sentence_breaks": "line"}, "did you mean 'lines'"),
        ({"stopwords": "the"}, "the: "),
        ({"columns": ["id"]}, "columns: expected a map"),
        ({"columns": {"output": "pred"}}, "has no columns"),
        ({"encoding": 8}, "encoding: expected a name"),
        ({"summary_lists": "refs"}, "expected 'references' or 'sentences'"),
        ({"metrics": [len]}, "expected a name, a Python file, a map, or a Metric"),
        ({"metrics": ["rouge1_f1"]}, "rouge1_f1"),
    ],
)
def test_a_wrong_option_is_named(option, message):
    with pytest.raises(InputError, match=message):
        sumlab.compare({"mine": MINE}, REFERENCES, **option)


def test_a_topline_takes_any_list_and_refuses_a_wrong_budget():
    for container in (
        iter,
        np.array,
        lambda texts: pd.Series(texts, index=range(9, 9 + len(texts))),
    ):
        best = sumlab.find_topline(container(MINE), container(REFERENCES[2:3]), np.int64(3))
        assert (best.score, best.optima) == (6 / 7, [[2]])
    for wrong in ({"words": "3"}, {"words": -1}, {"words": 3, "seconds": None}):
        with pytest.raises(InputError, match=r"expected a .*number"):
            sumlab.find_topline(MINE, REFERENCES, **wrong)
