"""What counts as a reply, and what becomes of one that does not."""

import hashlib
import json

import pytest

import sumlab
from servers import cached_files, error, generated, numbered, reply
from sumlab import Document
from sumlab.core import cache

ONE = numbered(1)
FILTERED = 400, error("The prompt triggered the content management policy.", "content_filter")


def streamed(*pieces):
    return "".join(f"data: {piece}\n\n" for piece in pieces)


@pytest.mark.parametrize(
    "body",
    [reply("Okay, the user wants a summary.\n</think>\n\nThe dam broke."),
     reply("<think>Hm.</think><think>So.</think>The dam broke."),
     reply("<Thinking>Hm.</Thinking> The dam broke."), reply("[THINK]Hm.[/THINK]The dam broke."),
     reply("<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>The dam broke."),
     reply([{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "The dam broke."}]),
     reply("The dam broke.", "eos_token"), reply("The dam broke.", None),
     streamed(reply("The dam ", None, "delta"), reply("broke.", "stop", "delta"), '{"choices": []}', "[DONE]")],
)  # fmt: skip
def test_only_the_answer_is_the_summary(body, server):
    server.answer = lambda _: (200, body)
    assert generated(server, ONE) == generated(server, ONE) == ["The dam broke."]
    assert len(server.prompts) == 1


def test_a_summary_may_quote_the_marks_that_its_document_names(server):
    text = "It reasons between <think> and </think> tags."
    server.answer = lambda _: f"Well.\n</think>\n\n{text}"
    assert generated(server, [Document("d", [text])]) == [text]


@pytest.mark.parametrize(
    ("answer", "message"),
    [((200, reply("<think>Okay, the user", "length")), "reasoning never ends.*raise `max_tokens`"),
     ((200, reply("Sure. <think>Okay")), "reasoning never ends"),
     ((200, reply("<think>Okay.</think>\n")), "no text after its reasoning"),
     ((200, reply(None)), "no text"), ((200, reply(" ", "length")), "no text.*raise `max_tokens`"),
     ((200, reply("Okay, the user wants a summary. Let me first", "length")), "server's own limit.*set `max_tokens`"),
     ((200, reply("The dam", "abort")), "'abort'"), ((200, reply("The dam", "error")), "'error'"),
     ((200, reply("The dam", "insufficient_system_resource")), "broke off"),
     ((200, reply("The dam", "content_filter")), "refused"), (FILTERED, "content filter"),
     ((200, '{"choices": [{"message": {"content": "No.", "refusal": "No."}, "finish_reason": "stop"}]}'), "refused"),
     ((200, reply("The \ud83d dam")), "half of a character"), ((200, '{"choices": []}'), "no whole chat completion"),
     ((200, "<html>"), "no whole chat completion"), ((200, "[]"), "no whole chat completion"),
     ((200, streamed(reply("Half", None, "delta"))), "no whole chat completion"),
     ((200, error("Out of memory")), "Out of memory"), ((307, ""), "status 307"),
     ((400, error("The maximum context length is 8 tokens")), "set `input_words`")],
)  # fmt: skip
def test_a_failure_is_neither_scored_nor_cached(answer, message, server):
    server.answer = lambda _: answer
    with pytest.raises(sumlab.InputError, match=message):
        generated(server, ONE)
    assert len(server.prompts) == 1 and not cached_files()
    server.answer = lambda _: "The dam broke."
    assert generated(server, ONE) == ["The dam broke."]


@pytest.mark.parametrize(
    "limit",
    [{"max_tokens": 64}, {"max_completion_tokens": 64}, {"extra": {"max_completion_tokens": 64}}],
)
@pytest.mark.parametrize("tokens", [None, (9, 63)])
def test_a_reply_may_end_at_the_users_own_limit(limit, tokens, server):
    server.answer = lambda _: (200, reply("The dam", "length", tokens=tokens))
    for _ in range(2):
        with pytest.warns(UserWarning, match="^1 of 1 summaries by generate hit their limit"):
            assert generated(server, ONE, **limit) == ["The dam"]
    assert len(server.prompts) == 1


@pytest.mark.parametrize(
    "body", [reply("The dam", "length", tokens=(9, 512)), reply("The dam", "model_length")]
)
def test_a_reply_that_ends_short_of_the_users_limit_has_failed(body, server):
    server.answer = lambda _: (200, body)
    with pytest.raises(sumlab.InputError, match=r"short of the 4,000 tokens.*longer context"):
        generated(server, ONE, max_tokens=4000)
    assert not cached_files()


@pytest.mark.parametrize(
    ("text", "tokens", "is_cut"),
    [("river " * 10_400, 2050, True), ("river " * 2400, 2050, True), ("river " * 2000, 2050, False),
     ("river " * 10_400, 0, False), ("河水" * 5000, 2050, True), ("河水" * 5000, 5000, False)],
    ids=range(6),
)  # fmt: skip
def test_a_server_that_read_a_part_of_the_prompt_has_failed(text, tokens, is_cut, server):
    server.answer = lambda _: (200, reply("It flows.", tokens=(tokens, 3)))
    documents = [Document("long", [text])]
    if is_cut:
        with pytest.raises(sumlab.InputError, match=r"'long'.*read only 2,050 tokens"):
            generated(server, documents)
    else:
        assert generated(server, documents) == ["It flows."]
    assert bool(cached_files()) != is_cut


def test_a_refused_document_is_named_and_may_be_skipped(server):
    server.answer = lambda prompt: FILTERED if prompt == "Text 70." else "Fine."
    with pytest.raises(sumlab.InputError, match=r"generate, document 'd70': .*on_failure: skip"):
        generated(server, numbered(80))
    with pytest.warns(UserWarning) as said:
        texts = generated(server, numbered(80), on_failure="skip")
    assert texts == ["Fine."] * 70 + [""] + ["Fine."] * 9 and len(server.prompts) == 81
    assert "'d70'" in str(said[0].message)
    assert "1 of 80 summaries by generate were skipped" in str(said[1].message)


@pytest.mark.parametrize(("answer", "requests"), [(FILTERED, 5), ((401, ""), 1)])
def test_skipping_does_not_hide_a_server_that_never_answers(answer, requests, server):
    server.answer = lambda _: answer
    with pytest.raises(sumlab.InputError):
        generated(server, numbered(20), on_failure="skip", concurrency=1)
    assert len(server.prompts) == requests


def store_as_0_1_0(server, prompt, limit, value):
    key = ["generate", None, [[server.url, "m"], limit, 0.0, prompt, 0]]
    name = hashlib.sha256(json.dumps(key).encode()).hexdigest()
    (cache.folder() / name[:2]).mkdir(parents=True, exist_ok=True)
    (cache.folder() / name[:2] / f"{name}.json").write_text(json.dumps(value))


@pytest.mark.parametrize(("params", "limit"), [({"max_tokens": 64}, 64), ({}, 256)])
def test_an_earlier_releases_replies_count_if_they_are_usable(params, limit, server):
    stored = ["Old.", "Hm.</think>Old.", "<think>Hm", "<think>Hm.</think>", "Old \ud83d"]
    for number, text in enumerate(stored):
        store_as_0_1_0(server, f"Text {number}.", limit, [text, False, False])
    server.answer = lambda _: "New."
    assert generated(server, numbered(5), **params) == ["Old.", "Old.", "New.", "New.", "New."]
    assert len(server.prompts) == 3


def test_an_earlier_releases_reply_that_hit_the_users_limit_counts(server):
    store_as_0_1_0(server, "Text 0.", 64, ["The dam", True, False])
    with pytest.warns(UserWarning, match="hit their limit of 64"):
        assert generated(server, ONE, max_tokens=64) == ["The dam"]
    assert not server.prompts


def test_a_reply_that_the_earlier_default_limit_cut_is_asked_for_again(server):
    store_as_0_1_0(server, "Text 0.", 256, ["Okay, the user", True, False])
    assert generated(server, ONE) == ["Text 0."]
