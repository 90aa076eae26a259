import io
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import samples
import servers
from sumlab.cli import main
from sumlab.corpora.preparing.fetch import fetch
from sumlab.corpora.scisummnet import REPOSITORY

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SUMLAB_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def mirror(tmp_path_factory):
    """A folder with a small scisumm-corpus of our own."""
    folder = tmp_path_factory.mktemp("small-mirror")
    samples.write_scisumm(folder / "scisumm-corpus")
    return folder


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A tiny BERT with random weights, so that no test downloads a model."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("tiny-bert")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *samples.NOUNS]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    BertTokenizerFast(str(folder / "vocab.txt"), model_max_length=512).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 8,
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "intermediate_size": 8,
    }
    BertModel(BertConfig(len(vocabulary), num_labels=1, **sizes)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def entailer(encoder, tmp_path_factory):
    """The tiny BERT, with the labels of natural language inference."""
    from transformers import AutoModelForSequenceClassification

    folder = shutil.copytree(encoder, tmp_path_factory.mktemp("tiny-nli") / "model")
    labels = {"id2label": {0: "neutral", 1: "ENTAILMENT"}, "ignore_mismatched_sizes": True}
    AutoModelForSequenceClassification.from_pretrained(encoder, **labels).save_pretrained(folder)
    return folder


@pytest.fixture
def server(tmp_path, monkeypatch):
    """With an empty cache of replies."""
    monkeypatch.setenv("SUMLAB_CACHE", str(tmp_path / "cache"))
    with servers.serving() as running:
        yield running


@pytest.fixture
def sumlab_command(capsys, monkeypatch):
    """Runs the command line in this process; gives its exit code, stdout and stderr."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            return stop.code, *capsys.readouterr()
        return 0, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def shared():
    """The folder with the real corpora and the official scorers' outputs."""
    folder = os.environ.get("SUMLAB_SHARED")
    if not folder:
        pytest.skip("set SUMLAB_SHARED to a folder with data/ and golden/ to run this test")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def scisumm(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mirror")
    fetch(REPOSITORY, folder / "scisumm-corpus", shared / "data/scisumm-corpus.tar.xz")
    return folder / "scisumm-corpus"


@pytest.fixture
def browser():
    """The system's own Chromium, or the Firefox that SUMLAB_FIREFOX names."""
    from playwright.sync_api import sync_playwright

    if firefox := os.environ.get("SUMLAB_FIREFOX"):
        with sync_playwright() as playwright:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        return
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("needs chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)
