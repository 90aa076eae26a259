"""The method `generate`, on a server of the tests' own."""

import itertools
import json
import os
import signal
import subprocess
import threading
import zipfile
from dataclasses import replace

import pytest

import reports
import samples
import servers
import sumlab
from servers import reply, serving
from sumlab import Document
from sumlab.methods.summarizers.generate import template_for
from workflows import Project

KEY = "sk-made-up-for-this-test"
DOCUMENTS = [
    Document(str(k), [f"Text {{query}} {k}.", "More {0}."], query="Why?") for k in range(6)
]


def generated(server, documents=DOCUMENTS[:1], **params):
    return servers.generated(server, documents, **params)


def test_the_prompt_is_filled_once_and_a_reply_is_paid_for_once(server):
    prompt = "{query} In {words} words: {text}"
    first = generated(server, DOCUMENTS, prompt=prompt)
    assert sorted(server.prompts)[0] == "Why? In 9 words: Text {query} 0. More {0}."
    assert generated(server, DOCUMENTS[::-1], prompt=prompt, concurrency=1) == first[::-1]
    assert len(server.prompts) == 6 == len(set(first))
    generated(server, prompt=prompt, max_tokens=7)
    generated(server, prompt=prompt, temperature=0)
    assert len(server.prompts) == 7


@pytest.mark.parametrize(
    ("budget", "said"),
    [({"words": 30}, "30 words"), ({"sentences": 1}, "1 sentence"), ({"words": 30, "sentences": 2}, "30 words and 2 sentences")],
)  # fmt: skip
def test_the_default_prompt_states_the_budget(budget, said, server):
    sumlab.summarize(servers.numbered(1), "generate", model="m", base_url=server.url, **budget)
    assert server.prompts == [f"Summarize this text in at most {said}.\n\nText 0."]


def test_the_default_prompt_has_the_query_of_each_document_that_has_one(server):
    documents = [
        Document(f"d{query}", ["It broke."], query=query) for query in ("Why?", "How?", "")
    ]
    sumlab.summarize(documents, "generate", model="m", base_url=server.url, words=9)
    assert sorted(server.prompts) == [
        "Summarize this text in at most 9 words, to answer the query.\n\nQuery: How?\n\nIt broke.",
        "Summarize this text in at most 9 words, to answer the query.\n\nQuery: Why?\n\nIt broke.",
        "Summarize this text in at most 9 words.\n\nIt broke.",
    ]


def test_a_users_prompt_gains_no_query_even_where_it_equals_the_default(server):
    prompt = "Summarize this text in at most {budget}.\n\n{text}"
    generated(server, [Document("d", ["It broke."], query="Why?")], prompt=prompt)
    assert server.prompts == ["Summarize this text in at most 9 words.\n\nIt broke."]


def test_a_model_that_takes_no_instructions_gets_the_query_before_the_text():
    assert template_for("", takes_instructions=False, has_query=True) == "{query}\n\n{text}"


def test_a_reply_loses_its_reasoning_but_not_a_word_that_stands_for_a_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "anything")
    server.answer = lambda _: "<think>Well.\nSo.</think>\n\nNobody knew anything."
    assert generated(server) == ["Nobody knew anything."]


def test_plain_http_goes_past_a_proxy(server, monkeypatch):
    with serving() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        generated(server)
    assert (len(server.prompts), proxy.prompts) == (1, [])


def test_requests_run_a_few_at_a_time(server):
    together = threading.Barrier(3, timeout=20)
    server.answer = lambda _: str(together.wait())
    assert sorted(generated(server, DOCUMENTS, concurrency=3, retries=0)) == list("001122")


def test_rate_limits_and_server_errors_are_retried_up_to_a_bound(server):
    answers = iter([(429, "{}"), (503, "{}"), "At last."])
    server.answer = lambda _: next(answers)
    assert generated(server) == ["At last."]
    server.answer = lambda _: (500, "Out of order")
    with pytest.raises(sumlab.InputError, match=r"'other' at .* gave no reply.*Out of order"):
        generated(server, model="other", retries=2)
    assert len(server.prompts) == 3 + 3


def test_cut_documents_and_replies_are_counted(server):
    server.answer = lambda prompt: (200, reply("It", "length" if "0." in prompt else "stop"))
    with pytest.warns(UserWarning) as said:
        generated(
            server, [replace(each, query="") for each in DOCUMENTS], input_words=3, max_tokens=1
        )
    assert [str(each.message) for each in said] == [
        "6 of 6 summaries by generate are of a document that was cut to fit the model.",
        "1 of 6 summaries by generate hit their limit of 1 tokens.",
    ]
    assert "Text {query} 0." in server.prompts


@pytest.mark.parametrize(
    ("params", "message"),
    [({"prompt": "Sum up."}, "must have {text}"), ({"prompt": "{text} {word}"}, "{word} is none of"),
     ({"extra": {"temperature": 1}}, "cannot hold temperature"), ({"max_tokens": 1, "max_completion_tokens": 2}, "not both"),
     ({"key_variable": "sk-secret"}, "and not the key"),
     ({"base_url": "https://me:secret@127.0.0.1/v1"}, "no key or password")],
)  # fmt: skip
def test_bad_settings_are_refused_before_any_job(params, message):
    with pytest.raises(sumlab.InputError, match=message) as refusal:
        samples.study({"summarizers": [{"method": "generate", "model": "m"} | params]})
    assert "secret" not in str(refusal.value)


def test_a_users_cached_results_are_kept_apart_by_its_parameters(server, tmp_path):
    code = """
import random
from sumlab import Summarizer

class Costly(Summarizer):
    style: str = "a"

    def write(self, document, context):
        return context.cached(document.id, lambda: f"{self.style} {random.random()}")
"""
    path = str(samples.write(tmp_path / "costly.py", code))
    a, again, b = (sumlab.summarize(DOCUMENTS[:1], path, style=style)[0].text for style in "aab")
    assert a == again and b.startswith("b ")


def test_a_study_without_references_survives_a_kill_and_keeps_the_key_to_itself(
    server, tmp_path, browser
):
    """It has a grid of prompts after an extract, and is scored by `support` and a judge."""
    model = {"model": "m", "base_url": server.url, "concurrency": 1, "key_variable": "MY_KEY"}
    prompts = {"short": "Briefly: {text}", "long": "At length: {text}"}
    project = Project.tiny(tmp_path / "work", 5)
    rows = ({"id": r["id"], "sentences": r["sentences"]} for r in samples.records(5))
    samples.write_jsonl(project.folder / "corpus.jsonl", rows)
    project.config["summarizers"] = [
        {"method": "lead", "overflow": "skip"},
        {"method": "generate", "prompt": prompts, "extract": "lead", **model},
    ]
    project.config["scoring"] = {
        "metrics": ["support", {"metric": "judge", **model}],
        "resamples": 100,
    }
    project.environment["MY_KEY"] = KEY
    running = subprocess.Popen(
        project.arguments("predictions"),
        cwd=project.folder,
        env=project.environment,
        start_new_session=True,
    )
    calls = itertools.count(1)

    def answer(prompt):
        if next(calls) == 4:
            os.killpg(running.pid, signal.SIGKILL)
        return (
            "4"
            if "Reply with one number" in prompt
            else f"Zebras sing.\n{prompt.partition(': ')[2]}"
        )

    server.answer = answer
    assert running.wait() == -signal.SIGKILL
    project.config["shard_size"] = 7
    output = project.run("bundle", "--rerun-incomplete", "--nolock").stdout
    written = [prompt for prompt in server.prompts if "Reply with" not in prompt]
    assert (
        len(written) == len(set(written)) + 1 == 11 and max(len(p.split()) for p in written) <= 22
    )
    # The power mean of one invented sentence and the extract's two.
    assert project.score(system="generate-short", metric="support")["value"] == pytest.approx(
        (2 / 3) ** 4, abs=1e-6
    )
    assert (
        project.score(system="lead", metric="support")["value"] == 1
        and "lead ranks first" in output
    )
    with zipfile.ZipFile(project.results / "bundle.zip") as bundle:
        stored = [bundle.read(name) for name in bundle.namelist()]
    stored += [path.read_bytes() for path in project.folder.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in data for data in stored) and KEY not in output

    page = reports.open_page(browser, project.results / "report/index.html")
    assert (
        f"decoding greedily up to the server's own limit of tokens, with the prompt {json.dumps(prompts['long'])}"
        in page.inner_text("#methods")
    )
    page.select_option("#A", "generate-long")
    assert page.locator("#A-summary .weak").all_text_contents() == ["Zebras sing."]
