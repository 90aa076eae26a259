"""A bundle does not name its author by a path."""

import pytest

from sumlab.bundle.paths import HiddenFolders


def hidden(record):
    return HiddenFolders(record).hide(record)


def test_a_folder_goes_from_values_keys_and_sentences():
    record = {
        "corpus": {"path": "/home/alice/my data/news.jsonl"},
        "files": {"/home/alice/a/out.txt": "1", "~alice/b/out.txt": "2"},
        "model": "/srv/alice/llama",
        "labels": ["llm:/srv/alice/llama|rubric:1"],
        "warnings": ["2 rows, such as /home/alice/my data/ann.csv, row 3, do not count."],
    }
    assert hidden(record) == {
        "corpus": {"path": "folder-1/news.jsonl"},
        "files": {"folder-2/out.txt": "1", "folder-3/out.txt": "2"},
        "model": "folder-4/llama",
        "labels": ["llm:folder-4/llama|rubric:1"],
        "warnings": ["2 rows, such as folder-1/ann.csv, row 3, do not count."],
    }


def test_a_folder_loses_its_own_name_too(tmp_path):
    (tmp_path / "alice").mkdir()
    assert hidden({"mirror": f"{tmp_path}/alice"}) == {"mirror": "folder-1"}


def test_a_path_that_a_message_resolved_goes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", "/home/alice")
    record = {"warnings": [f"See {tmp_path}/a.py and /home/alice/b.py."]}
    assert hidden(record) == {"warnings": ["See folder-1/a.py and folder-2/b.py."]}


@pytest.mark.parametrize(
    "text",
    ["/no_think Shorten and/or explain: {text}", "http://localhost/data/v1", "results/data/a", "1/i", "See /database."],
)  # fmt: skip
def test_other_texts_stay(text):
    assert hidden({"path": "/data/a.csv", "other": text})["other"] == text
