"""A reader recognises a column, but never guesses between two. Every input is model-written."""

import json

import pandas as pd
import pytest

import sumlab
from samples import write, write_jsonl

TEXT, GIST, OTHER = (
    "Snow fell. The pass closed.",
    "The pass closed.",
    "Owls hunt at dusk, and sleep by day in the old oaks by the mill race.",
)
READ = [(["Snow fell.", "The pass closed."], [GIST])]


def read(tmp_path, record, suffix, **options):
    path = tmp_path / f"a.{suffix}"
    if suffix == "jsonl":
        write_jsonl(path, [record])
    else:
        getattr(pd.DataFrame([record]), f"to_{suffix}")(path, index=False)
    return [(e.document.sentences, e.summaries()) for e in sumlab.read_corpus(path, **options)]


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize(
    ("record", "columns"),
    [
        ({"text": TEXT, "summary": GIST, "sentences": 2}, {}),
        ({"source": "The Morning Post", "article": TEXT, "summary": GIST}, {}),
        ({"document": "scans/0412.pdf", "source": TEXT, "target": GIST}, {}),
        ({"text": TEXT, "sources": "http://a.example/1", "summary": GIST}, {}),
        ({"text": TEXT, "summary": GIST, "target": "weather", "summary_2": 0.5}, {}),
        ({"text": TEXT, "summary": GIST, "model_summary": OTHER}, {}),
        ({"article": TEXT, "abstract": GIST}, {}),
        ({"article": TEXT, "abstract": OTHER, "highlights": GIST}, {}),
        ({"abstract": TEXT, "title": GIST}, {"text": "abstract", "summaries": "title"}),
        ({"text": TEXT, "source": OTHER, "summary": GIST}, {"query": "source"}),
        ({"text": TEXT, "gist1": GIST, "gist_length": 3, "gist_author": "Ann Lee"}, {"summaries": "gist*"}),
        ({"doc": {"Body": TEXT}, "notes": [{"text": GIST}]}, {"text": "doc.body", "summaries": "notes.0.text"}),
        ({"text": TEXT, "notes": [{"text": GIST}]}, {"summaries": "notes.*.text"}),
    ],
)  # fmt: skip
def test_the_right_columns_are_read(record, columns, suffix, tmp_path):
    assert read(tmp_path, record, suffix, columns=columns) == READ


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize(
    ("record", "field", "right", "wrong"),
    [
        ({"source": "The Morning Post", "content": TEXT, "summary": GIST}, "text", "content", "source"),
        ({"source": "Post Inc.", "body": TEXT, "summary": GIST}, "text", "body", "source"),
        ({"document": 17, "story": TEXT, "summary": GIST}, "text", "story", "document"),
        ({"article": TEXT, "text": OTHER, "summary": GIST}, "text", "article", "text"),
        ({"text": TEXT, "gold_summary": GIST, "summary": OTHER}, "summaries", "gold summary", "summary"),
        ({"text": TEXT, "reference": GIST, "summary": OTHER}, "summaries", "reference", "summary"),
        ({"text": TEXT, "highlights": GIST, "summary": OTHER}, "summaries", "highlights", "summary"),
    ],
)  # fmt: skip
def test_two_readings_are_named_with_the_option(record, field, right, wrong, suffix, tmp_path):
    with pytest.raises(sumlab.InputError) as refusal:
        read(tmp_path, record, suffix)
    assert all(
        part in str(refusal.value) for part in (f"'{right}'", f"'{wrong}'", f"--column {field}=")
    )
    assert read(tmp_path, record, suffix, columns={field: right}) == READ


def test_a_text_beside_its_own_sentences_is_one_reading(tmp_path):
    record = {"text": TEXT, "sentences": ["Snow fell .", "The pass closed ."], "summary": GIST}
    assert read(tmp_path, record, "jsonl") == [(record["sentences"], [GIST])]


def test_a_data_frame_is_judged_as_a_file_is():
    with pytest.raises(sumlab.InputError, match="'source' or 'content'"):
        sumlab.read_corpus(pd.DataFrame([{"source": "Post", "content": TEXT}]))


def test_a_column_for_outputs_cannot_apply_to_a_corpus(tmp_path, sumlab_command):
    path = write(tmp_path / "a.jsonl", json.dumps({"text": TEXT}))
    code, _, err = sumlab_command("read", path, "--column", "output=text")
    assert code == 2 and "'output' cannot apply" in err
