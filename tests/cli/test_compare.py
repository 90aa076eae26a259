"""Summaries made elsewhere: in a study, and without one."""

import json

import pytest

import samples
import sumlab
from samples import write, write_jsonl
from sumlab.core.documents import Listing
from sumlab.engine.registry import plugin_class

RECORDS = list(samples.records(30))


@pytest.fixture
def files(tmp_path):
    columns = {
        "gold.txt": [r["summaries"][0] for r in RECORDS],
        "last.txt": [r["sentences"][-1] for r in RECORDS],
        "first_5%.txt": [r["sentences"][0] for r in RECORDS],
    }
    return [write(tmp_path / name, "\n".join(lines) + "\n") for name, lines in columns.items()]


def test_compare_gives_the_mean_of_each_pairs_score_and_a_paired_test(files, sumlab_command):
    gold, last, first = files
    _, out, _ = sumlab_command("compare", last, first, "--gold", gold, "--stem", "--json")
    rows = {(row["system"], row["metric"]): row for row in map(json.loads, out.splitlines())}
    each = [
        sumlab.rouge(r["sentences"][0], r["summaries"], stem=True)["rouge2"]["f1"] for r in RECORDS
    ]
    row = rows["first_5%.txt", "rouge2_f1"]
    assert row["ci_low"] < row["value"] == pytest.approx(sum(each) / 30) and row["p"] < 0.001
    assert rows["last.txt", "rouge2_f1"]["p"] is None
    frame = sumlab.compare([last, first], gold, stem=True)
    assert frame["value"].tolist() == [row["value"] for row in rows.values()]
    _, out, _ = sumlab_command("rouge", first, gold, "--stem", "--json")
    assert [(r["id"], r["rouge2"]["f1"]) for r in map(json.loads, out.splitlines())] == list(
        enumerate(each, 1)
    )
    assert (
        r"first\_5\%.txt & " in sumlab_command("compare", last, first, "--gold", gold, "--latex")[1]
    )


def test_a_table_by_id_scores_like_aligned_lines(files, tmp_path):
    rows = [{"id": r["id"], "summary": r["sentences"][0]} for r in reversed(RECORDS)]
    by_id = sumlab.compare(
        [write_jsonl(tmp_path / "s.jsonl", rows)], write_jsonl(tmp_path / "g.jsonl", RECORDS)
    )
    assert by_id["value"].tolist() == pytest.approx(
        sumlab.compare([files[2]], files[0])["value"].tolist()
    )


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("o.txt", "One.\n", "has 1 lines, but there are 2"),
        ("o.txt", "One.\nTwo.\nThree.\n", "has 3 lines, but there are 2"),
        ("o.csv", "id,summary\na,One.\n", "the id 'b' has no summary"),
        ("o.csv", "id,summary\na,One.\nb,Two.\nz,Three.\n", "the id 'z' is not in the corpus"),
        ("o.csv", "id,summary\na,One.\na,Two.\n", "line 3: the id 'a' is already used at line 2"),
        ("o.jsonl", '{"summary": "One."}', "has 1 rows and no ids, but there are 2"),
    ],
)
def test_outputs_that_do_not_fit_the_corpus_are_named(name, text, message, tmp_path):
    path = write(tmp_path / name, text)
    context = sumlab.Context("outputs", 1, 9, None, listing=lambda: Listing(["c"], ["a", "b"]))
    with pytest.raises(sumlab.InputError, match=message):
        plugin_class("summarizers", "outputs")(path=str(path)).open_model(context)
    with pytest.raises(sumlab.InputError, match=message):
        sumlab.compare([path], write(tmp_path / "gold.csv", "id,summary\na,One.\nb,Two.\n"))
