"""A corpus by its name on the hub. Only local clones and a mock on loopback are tried."""

import json
import os
import subprocess
import sys
import threading
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

import samples
import sumlab
from sumlab import InputError
from workflows import ROOT

COMMIT, OLD_COMMIT = "a" * 40, "b" * 40
CARD = """---
configs:
- config_name: short
  data_files:
  - {split: train, path: train.jsonl}
  - {split: test, path: test.jsonl}
  - {split: challenge, path: test.jsonl}
- config_name: whole
  data_files: train.jsonl
---
"""


def files(word="dam"):
    def lines(split):
        rows = (
            {
                "article": f"The {word} {split} {n} broke. We left.",
                "highlights": "It broke.",
                "genre": "news",
            }
            for n in range(3)
        )
        return "".join(json.dumps(row) + "\n" for row in rows)

    return {"README.md": CARD, "train.jsonl": lines("train"), "test.jsonl": lines("test")}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    """The library would also report each download to a server of its makers."""
    import datasets

    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "datasets")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "news"
    for name, text in files().items():
        samples.write(folder / name, text)
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*who, "commit", "-m", "First"], ["tag", "v1"]):
        subprocess.run(["git", *step], cwd=folder, check=True, capture_output=True)
    return folder


class Hub(BaseHTTPRequestHandler):
    """The data set lab/news, with the branch main and the tag old."""

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        steps = path.partition("/lab/news")[2].split("/")[1:]
        revision = steps[1] if steps[1:] else "main"
        commit = {"main": COMMIT, "old": OLD_COMMIT}.get(revision, revision)
        stored = files("mill" if commit == OLD_COMMIT else "dam")
        listing = [
            {"type": "file", "path": n, "size": len(t), "oid": "0"} for n, t in stored.items()
        ]
        if "/lab/news" not in path or commit not in (COMMIT, OLD_COMMIT):
            self.reply(404, "", {"X-Error-Code": "RepoNotFound"})
        elif steps[:1] == ["resolve"] and steps[-1] in stored:
            etag = sha1(stored[steps[-1]].encode()).hexdigest()
            self.reply(200, stored[steps[-1]], {"X-Repo-Commit": commit, "ETag": f'"{etag}"'})
        elif steps[:1] in (["tree"], ["paths-info"]) and not steps[2:]:
            self.reply(200, json.dumps(listing))
        elif steps[:1] in ([], ["revision"]):
            self.reply(200, json.dumps({"id": "lab/news", "sha": commit}))
        else:
            self.reply(404, "", {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit})

    do_HEAD = do_POST = do_GET

    def reply(self, status, body, headers=None):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(status)
        for name, value in ({"Content-Length": str(len(body))} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() * (self.command != "HEAD"))

    def log_message(self, *_):
        pass


READ_FROM_THE_HUB = """
import samples, sumlab
for revision in (None, "old", "b" * 40):
    corpus = samples.read("hub", hub="lab/news", config="whole", revision=revision)
    print(corpus.revision, corpus.examples[0].document.sentences[0])
try:
    sumlab.read_corpus(hub="lab/absent")
except sumlab.InputError as error:
    print(error)
"""


def read(name, **settings):
    with pytest.warns(UserWarning, match="and not challenge"):
        return samples.read("hub", hub=str(name), config="short", **settings)


def test_a_clone_has_its_splits_its_columns_and_its_commit(clone):
    corpus = read(clone, revision="v1", limit=2)
    assert [example.split for example in corpus.examples] == ["train"] * 2 + ["test"] * 2
    last = corpus.examples[-1]
    assert last.document.sentences == ["The dam test 1 broke.", "We left."]
    assert (last.summaries(), last.fields) == (["It broke."], {"genre": "news"})
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=clone, text=True).strip()
    assert (corpus.revision, corpus.skipped) == (head, {"train": 1, "test": 1})
    assert len(sumlab.read_corpus(hub=clone, config="whole")) == 3


def test_the_revision_that_is_read_is_recorded(tmp_path):
    """In a process of its own, since the libraries read the hub's address as they are imported."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        variables = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        }
        command = [sys.executable, "-c", READ_FROM_THE_HUB]
        out = subprocess.check_output(command, cwd=ROOT / "tests", env=variables, text=True)
        server.shutdown()
    *read, refusal = out.splitlines()
    assert read == [
        f"{COMMIT} The dam train 0 broke.",
        *[f"{OLD_COMMIT} The mill train 0 broke."] * 2,
    ]
    assert "'lab/absent' cannot be loaded" in refusal


def test_what_cannot_be_loaded_is_named(clone):
    for settings, message in (
        ({"hub": clone}, "short.*whole"),
        ({"hub": clone, "config": "long"}, "'long' not found"),
        ({"hub": clone, "config": "whole", "revision": "v2"}, "no clone that has v2 checked out"),
        ({"hub": clone, "path": clone}, "not both"),
        ({"path": clone, "config": "whole"}, "cannot apply without `hub`"),
    ):
        with pytest.raises(InputError, match=message):
            sumlab.read_corpus(**settings)
