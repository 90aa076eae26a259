"""Local models, as tiny ones with random weights."""

import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
import transformers as hf

import samples
import sumlab
from servers import cached_files
from sumlab import Document
from sumlab.core.provenance import notes
from sumlab.llm import LanguageModel, local
from sumlab.llm.asking import Asker
from sumlab.llm.prompts import Request
from sumlab.metrics import Case
from sumlab.metrics.judge import Judge
from sumlab.report.language_models import asked
from sumlab.scoring import Scoring

DOCUMENT = Document("d", [" ".join(samples.NOUNS[:3])])


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("SUMLAB_CACHE", str(tmp_path_factory.mktemp("cache")))


def tiny(kind, vocabulary):
    size = {"vocab_size": vocabulary, "eos_token_id": None, "pad_token_id": 0}
    if kind == "chat":
        return hf.GPT2LMHeadModel(
            hf.GPT2Config(n_positions=20, n_embd=8, n_layer=1, n_head=1, **size)
        )
    if kind == "t5":
        shape = {"d_model": 8, "d_ff": 8, "num_layers": 1, "num_heads": 1}
        return hf.T5ForConditionalGeneration(hf.T5Config(decoder_start_token_id=0, **shape, **size))
    shape = {
        f"{side}coder_{what}": 1
        for side in ("en", "de")
        for what in ("layers", "attention_heads", "ffn_dim")
    }
    return hf.BartForConditionalGeneration(
        hf.BartConfig(d_model=8, forced_eos_token_id=None, **shape, **size)
    )


def saved(kind, encoder, folder, template="{{ messages[0].content }} answer", **generation):
    """It writes no special token."""
    tokenizer = hf.AutoTokenizer.from_pretrained(encoder, model_max_length=20)
    tokenizer.add_special_tokens({"additional_special_tokens": ["<think>", "</think>"]})
    tokenizer.chat_template = template if kind == "chat" else None
    model = tiny(kind, len(tokenizer))
    model.generation_config.update(suppress_tokens=tokenizer.all_special_ids, **generation)
    for part in (tokenizer, model):
        part.save_pretrained(folder)
    return tokenizer, model


def watched(model, monkeypatch):
    """The tokens that each call of `generate` gets, with its options."""
    calls, generate = [], type(model).generate

    def watching(self, inputs, **options):
        calls.append((inputs[0], options))
        return generate(self, inputs, **options)

    monkeypatch.setattr(type(model), "generate", watching)
    return calls


@pytest.mark.parametrize("kind", ["chat", "t5"])
def test_a_document_is_cut_to_fit(kind, encoder, tmp_path, monkeypatch):
    tokenizer, model = saved(kind, encoder, tmp_path)
    calls = watched(model, monkeypatch)
    texts = (" ".join(samples.NOUNS[:count]) for count in (3, 40))
    requests = [Request("{text} summary", {"text": text}) for text in texts]
    replies = Asker(LanguageModel(model=str(tmp_path), max_tokens=5)).replies(requests)
    assert [(each.was_cut, each.hit_limit) for each in replies] == [(False, True), (True, True)]
    tokens = calls[1][0]
    assert len(tokens) == {"chat": 15, "t5": 20}[kind] and "summary" in tokenizer.decode(
        tokens[-2:]
    )


def test_a_judge_gives_no_rating_from_a_source_that_does_not_fit(encoder, tmp_path):
    saved("t5", encoder, tmp_path)
    judge = Judge(model=str(tmp_path), prompt="{text} {summary}", max_tokens=2)
    case = Case("d", "It flows.", [], Document("d", [" ".join(samples.NOUNS[:40])]))
    with pytest.warns(UserWarning, match="the source was cut"):
        assert judge.count([case], Scoring()) == [{"judge": None}]


def test_reasoning_that_the_template_opened_must_end(encoder, tmp_path):
    saved("chat", encoder, tmp_path, "{{ messages[0].content }} <think>\n")
    with pytest.raises(sumlab.InputError, match="its reasoning never ends"):
        sumlab.summarize([DOCUMENT], "generate", model=str(tmp_path), prompt="{text}", max_tokens=5)
    assert not cached_files()


def test_reasoning_is_left_out_though_its_marks_are_special_tokens(encoder, tmp_path, monkeypatch):
    tokenizer, model = saved("chat", encoder, tmp_path)
    first, second = samples.NOUNS[:2]
    written = torch.tensor([tokenizer(f"<think> {first} </think> {second}")["input_ids"]])
    monkeypatch.setattr(type(model), "generate", lambda _, x, **__: torch.cat([x, written], 1))
    settings = {"model": str(tmp_path), "prompt": "{text}", "max_tokens": 10}
    assert sumlab.summarize([DOCUMENT], "generate", **settings)[0].text == second


def test_a_summarizer_runs_as_its_makers_set_it_up(encoder, tmp_path, monkeypatch):
    tokenizer, model = saved(
        "bart", encoder, tmp_path, num_beams=3, max_length=8, no_repeat_ngram_size=1
    )
    inputs = tokenizer(DOCUMENT.sentences[0], return_tensors="pt")["input_ids"]
    expected = tokenizer.decode(model.eval().generate(inputs)[0], skip_special_tokens=True)
    calls = watched(model, monkeypatch)
    with pytest.warns(UserWarning, match="hit their limit"):
        (summary,) = sumlab.summarize([DOCUMENT], "generate", model=str(tmp_path))
    assert summary.text == expected and calls[0][0].tolist() == inputs[0].tolist()
    assert "num_beams" not in calls[0][1]
    settings = LanguageModel(model=str(tmp_path)).model_dump() | {"prompt": "{text}"}
    said = asked(settings, {"models": {}, "generation": notes["generation"]})
    assert "with 3 beams" in said and "for at most 7 tokens" in said


@pytest.mark.parametrize(("device", "kept"), [("cuda", torch.bfloat16), ("cpu", torch.float32)])
def test_a_model_keeps_its_own_type_on_a_gpu(device, kept, encoder, tmp_path, monkeypatch):
    """The weights are loaded as for that device, but stay where they are."""
    _, model = saved("chat", encoder, tmp_path)
    model.to(torch.bfloat16).save_pretrained(tmp_path)
    monkeypatch.setattr(local, "device", lambda: device)
    monkeypatch.setattr(type(model), "to", lambda self, _: self)
    assert local._load(str(tmp_path))[1].dtype == kept


def test_a_model_with_only_a_sentencepiece_vocabulary_loads(tmp_path):
    import sentencepiece

    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(samples.NOUNS), model_prefix=tmp_path / "spiece", model_type="unigram",
        vocab_size=40, hard_vocab_limit=False, minloglevel=2,
    )  # fmt: skip
    model = tiny("t5", 40)
    model.generation_config.suppress_tokens = [*range(4), *range(15, 40)]
    model.save_pretrained(tmp_path)
    with pytest.warns(UserWarning, match="hit their limit"):
        (summary,) = sumlab.summarize([DOCUMENT], "generate", model=str(tmp_path), max_tokens=3)
    assert summary.text


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        self.send_error(404)

    do_HEAD = do_GET


def test_a_cached_model_in_shards_needs_no_request_to_the_hub(encoder, tmp_path):
    _, model = saved("t5", encoder, tmp_path / "model")
    (tmp_path / "model/model.safetensors").unlink()
    model.save_pretrained(tmp_path / "model", max_shard_size="4KB")
    cached, commit = tmp_path / "hub/models--made--up", "a" * 40
    shutil.copytree(tmp_path / "model", cached / "snapshots" / commit)
    samples.write(cached / "refs/main", commit)
    code = """
import sumlab
documents = [sumlab.Document(str(k), [f"Text {k}."]) for k in range(3)]
assert all(each.text for each in sumlab.summarize(documents, "generate", model="made/up", max_tokens=2))
"""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.paths = []
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        places = {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
        }
        subprocess.run(
            [sys.executable, "-c", code], env=os.environ | places | {"no_proxy": "*"}, check=True
        )
        hub.shutdown()
    assert hub.paths == []
