"""Nothing is scored, compared or said that the study does not bear out."""

import json
import os
import platform
import sys

import numpy as np
import pytest

import samples
import sumlab
from sumlab.core.hub import PINNED
from sumlab.metrics.bertscore import BertScore
from sumlab.scoring import Scoring
from sumlab.statistics import resampling
from sumlab.statistics.formulas import statistic
from sumlab.workflow import gpus
from sumlab.workflow.machine import check_machine
from sumlab.workflow.plan import Plan
from sumlab.workflow.record import why_not_published
from workflows import ROOT


@pytest.fixture
def gold(tmp_path):
    return samples.write_jsonl(tmp_path / "gold.jsonl", samples.records(6))


def outputs(tmp_path, **columns):
    """Each column is a function of a record."""
    rows = [{"id": r["id"]} | {k: of(r) for k, of in columns.items()} for r in samples.records(6)]
    return samples.write_jsonl(tmp_path / "mine.jsonl", rows)


def reference(record):
    return record["summaries"][0]


def document(record):
    return " ".join(record["sentences"])


@pytest.mark.parametrize(
    ("other", "ours", "copy"),
    [("summary", "generated_summary", reference), ("text", "generated", document)],
)
def test_outputs_with_two_likely_columns(other, ours, copy, gold, tmp_path, sumlab_command):
    mine = outputs(tmp_path, **{other: copy, ours: lambda record: record["sentences"][-1]})
    code, _, err = sumlab_command("compare", mine, "--gold", gold)
    assert (
        code == 2
        and f"'{other}' or '{ours.replace('_', ' ')}'" in err
        and "--column output=NAME" in err
    )
    assert sumlab_command("compare", mine, "--gold", gold, "--column", f"output={ours}")[::2] == (
        0,
        "",
    )
    _, _, err = sumlab_command("compare", mine, "--gold", gold, "--column", f"output={other}")
    assert f"6 of 6 summaries by mine.jsonl equal their {copy.__name__}s" in err


@pytest.mark.parametrize(
    "change",
    [
        {"corpus": {"format": "scitldr", "limit": 20}},
        {"sentences": 2},
        {"scoring": {"stem": False}},
        {"scoring": {"references": "average"}},
        {"validation": "cross"},
    ],
)
def test_published_rows_need_the_published_protocol(change):
    usual = {"corpus": {"format": "scitldr"}}

    def reason(overlay):
        found = {"default_validation": "holdout"}
        return why_not_published(Plan(samples.study(overlay), lambda study: found, {}))

    assert samples.study(usual).config.published and reason(usual | change)
    assert not reason(usual) and not reason(usual | {"validation": None})


@pytest.mark.parametrize(("documents", "level"), [(20, 0.05), (100, 0.05), (100, 0.01)])
def test_the_detectable_difference_is_found_four_times_in_five(documents, level):
    rng, ids = np.random.default_rng(1), [f"d{n:03}" for n in range(documents)]

    def tested(true_difference):
        base = rng.beta(4, 8, documents)
        skewed_noise = 0.03 * (rng.gamma(8, size=documents) - 8)
        counts = (
            np.column_stack([v, 0 * v, 1 + 0 * v])
            for v in (base + skewed_noise + true_difference, base)
        )
        ours, theirs = ([statistic("m", "ratio", ids, [""] * documents, each)] for each in counts)
        return resampling.compare(ours, theirs, 200)[0]

    claimed = [
        resampling.detectable(tested(0).standard_error, documents, level, 200) for _ in range(50)
    ]
    found = [tested(np.mean(claimed) * rng.choice([-1, 1])).p < level for _ in range(400)]
    assert np.mean(found) == pytest.approx(0.8, abs=0.06)


def test_too_few_documents_can_detect_nothing():
    assert resampling.detectable(0.1, 5, 0.05, 1000) is None


@pytest.mark.parametrize(
    ("language", "model", "layer"),
    [
        ("en", "FacebookAI/roberta-large", 17),
        ("de", "google-bert/bert-base-multilingual-cased", 9),
        ("zh", "google-bert/bert-base-chinese", 8),
    ],
)
def test_bertscore_takes_bert_scores_model_for_the_language(language, model, layer):
    from bert_score.utils import lang2model, model2layers

    assert (
        BertScore().model_and_layer(Scoring(language=language)) == (model, layer)
        and model in PINNED
    )
    assert model.endswith(lang2model[language]) and model2layers[lang2model[language]] == layer


def test_the_pretrained_linker_finds_nothing_for_nonsense(tmp_path, sumlab_command):
    paper = samples.write(tmp_path / "p.txt", "We present a decoder. It is fast. Cats sleep.")
    citances = samples.write(tmp_path / "c.txt", "Zzzq wwwx.")
    out = sumlab_command("link", paper, citances, "--model", "pretrained", "--json")[1]
    (citance,) = json.loads(out)["citances"]
    assert not citance["sentences"] and not citance["facets"]


def test_the_pretrained_summarizer_warns_of_another_language():
    chinese = sumlab.Document("d", ["我们提出一种新的解码器。", "它的速度很快，准确率也很高。"] * 5)
    with pytest.warns(UserWarning, match="does not look like text in the language 'en'"):
        sumlab.summarize([chinese], "sumlab", model="pretrained")


def test_encoders_do_not_take_apples_gpu(encoder, monkeypatch):
    from sumlab.methods.learning.encoders import bi_encoder, cross_encoder

    monkeypatch.setattr("torch.backends.mps.is_available", lambda: True)
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    for load in (bi_encoder, cross_encoder):
        assert load.__wrapped__(str(encoder)).device.type == "cpu"


def test_weights_that_were_saved_on_a_gpu_load_without_one(tmp_path, monkeypatch):
    import torch

    from sumlab.tables.models import _read_part

    with monkeypatch.context() as on_a_gpu:
        on_a_gpu.setattr("torch.serialization.location_tag", lambda storage: "cuda:0")
        torch.save({"w": torch.ones(2)}, tmp_path / "weights.pt")
    assert b"cuda:0" in (tmp_path / "weights.pt").read_bytes()
    assert _read_part(tmp_path / "weights.pt")["w"].tolist() == [1, 1]


def test_jobs_take_a_gpu_each_and_the_next_waits(tmp_path, monkeypatch):
    def take():
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,1")
        return gpus.take_a_gpu(), os.environ["CUDA_VISIBLE_DEVICES"]

    monkeypatch.chdir(tmp_path)
    (first, zero), (second, one) = take(), take()
    monkeypatch.setattr(gpus.time, "sleep", lambda _: second.close())
    third, freed = take()
    assert (zero, one, freed) == ("0", "1", "1") and second.closed
    first.close(), third.close()


def test_an_intel_mac_is_told_at_once(monkeypatch):
    study = samples.study({})
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(platform, "machine", lambda: "x86_64")
    with pytest.raises(sumlab.InputError, match="no wheel for Intel Macs"):
        check_machine(study, False)
    assert "Intel Mac" in (ROOT / "README.md").read_text()
