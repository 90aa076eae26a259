"""Summaries made elsewhere: in a study, and without one."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import samples
import sumlab
from samples import write, write_jsonl
from sumlab.core.documents import Listing
from sumlab.core.plugins.registry import plugin_class
from sumlab.tables.predictions import SUMMARIES
from sumlab.tables.scores import SCORES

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


PROTOCOLS = {
    "citances": "with-citances",
    "lead": "document",
    "other": "document",
    "topline": "topline",
}


def stored_summaries(folder, **remarks):
    """Without remarks, the table is in format 1."""
    path = folder / "predictions/summarizers.parquet"
    rows = [
        {"system": name, "part": "test", "document_id": r["id"], "seed": 0, "text": r["sentences"][k]}
        for k, name in enumerate(PROTOCOLS)
        for r in RECORDS
    ]  # fmt: skip
    SUMMARIES.write(path, rows, **remarks)
    if not remarks:
        metadata = {"sumlab.table": SUMMARIES.name, "sumlab.format": "1"}
        pq.write_table(pa.Table.from_pylist(rows, SUMMARIES.schema.with_metadata(metadata)), path)
    return path


@pytest.mark.parametrize("remarks", [{"protocols": PROTOCOLS}, {}])
def test_a_studys_systems_that_were_given_more_are_not_tested_with_lead(remarks, tmp_path):
    path = stored_summaries(tmp_path, **remarks)
    if not remarks:
        rows = [{"task": "summarization", "system": k, "protocol": p} for k, p in PROTOCOLS.items()]
        SCORES.write(tmp_path / "scores.parquet", rows)
    found = sumlab.compare([path], write_jsonl(tmp_path / "g.jsonl", RECORDS), metrics=["rouge1"])
    found = found.query("metric == 'rouge1_f1'").set_index("system")
    assert found.protocol.to_dict() == PROTOCOLS
    assert found.p.dropna().index.tolist() == ["other"]


def test_a_studys_summaries_without_their_protocols_are_refused(tmp_path):
    with pytest.raises(sumlab.InputError, match="does not say what 'citances' was given"):
        sumlab.compare([stored_summaries(tmp_path)], write_jsonl(tmp_path / "g.jsonl", RECORDS))
