"""A result depends on every file that its job read. Each case runs a user's method as a job does."""

import subprocess
import sys

import pytest

from samples import write
from sumlab.workflow.fingerprints import data_behind, is_current

JOB = """
import json, sys, sumlab
from sumlab.workflow import fingerprints
fingerprints.start_job([], [sys.argv[1]])
sumlab.summarize([sumlab.Document(sys.argv[1], ["One."])], "mine/m.py", **json.loads(sys.argv[2]))
fingerprints.finish_job("rule", "recipe", {}, [sys.argv[1]])
"""
METHOD = """
import json, os, subprocess, tempfile
from pathlib import Path
from sumlab import Summarizer

HERE = Path(__file__).parent

def natively(path):
    subprocess.run(["cat", path], capture_output=True)

class Mine(Summarizer):
    weights: str = ""

    def predict(self, document, context):
        {}
        return [1]
"""


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(body, output="out", params="{}"):
        path, code = tmp_path / "mine/m.py", METHOD.format(body)
        if not path.exists():
            write(path, code)
        subprocess.run([sys.executable, "-c", JOB, output, params], check=True)

    return run


@pytest.mark.parametrize(
    ("file", "body"),
    [
        ("mine/model.safetensors", 'natively(HERE / "model.safetensors")'),
        ("w.txt", 'natively("./w.txt")'),
        ("mine/weights (v2).txt", 'natively(HERE / "weights (v2).txt")'),
        ("WEIGHTS", 'natively("WEIGHTS")'),
        ("mine/data/w.json", 'natively(Path(__file__).parent / "data" / "w.json")'),
        ("mine/part-2.txt", 'open(HERE / f"part-{1 + 1}.txt").read()'),
        ("set/in/config", "natively(self.weights)"),
    ],
)
def test_a_data_file_counts_however_it_is_named(file, body, job, tmp_path):
    write(tmp_path / file, "1")
    job(body, params='{"weights": "set/in/config"}')
    write(tmp_path / "mine/unrelated.txt", "1")
    assert is_current("out", "recipe") and list(data_behind(["out"])) == [file]
    write(tmp_path / file, "2")
    assert not is_current("out", "recipe")


def test_two_files_that_swap_contents_have_changed(job, tmp_path):
    for contents in ("12", "21"):
        for name, text in zip(("a.txt", "b.txt"), contents, strict=True):
            write(tmp_path / name, text)
        assert not is_current("out", "recipe")
        job('open("a.txt").read(), open("b.txt").read()')
        assert is_current("out", "recipe")


def test_a_named_file_that_appears_later_counts(job, tmp_path):
    job('os.path.exists("optional.txt")')
    assert is_current("out", "recipe")
    write(tmp_path / "optional.txt", "")
    assert not is_current("out", "recipe")


def test_a_docstring_counts_but_a_comment_does_not(job, tmp_path):
    job('"A prompt."')
    path = tmp_path / "mine/m.py"
    write(path, path.read_text() + "# A comment.")
    assert is_current("out", "recipe")
    write(path, path.read_text().replace("A prompt", "Another"))
    assert not is_current("out", "recipe")


def test_a_cache_that_the_method_writes_does_not_count_until_someone_else_does(job, tmp_path):
    cache = write(tmp_path / "mine/cache.json", "[]")
    body = 'p = HERE / "cache.json"; document.id == "reader" or p.write_text(p.read_text() + " "); tempfile.NamedTemporaryFile()'
    outputs = ["reader", "first", "second"]
    for output in outputs:
        job(body, output)
    assert all(is_current(output, "recipe") for output in outputs) and not data_behind(outputs)
    write(cache, "[1]")
    assert not is_current("second", "recipe")


def test_a_file_that_changes_while_the_job_runs_is_not_trusted(job, tmp_path):
    write(tmp_path / "w.txt", "1")
    job('open("w.txt").read(); os.system("sleep 0.02; echo 2 > w.txt")')
    assert not is_current("out", "recipe")
