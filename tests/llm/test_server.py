"""What is sent to a server, with which key, and for how long it is tried."""

import json
import signal
import subprocess
import sys
import threading
import traceback
from urllib.parse import quote

import httpx2
import pytest

import sumlab
from servers import error, generated, numbered, reply
from sumlab.llm import LanguageModel
from sumlab.llm.keys import headers_for
from sumlab.llm.prompts import Request
from sumlab.llm.server import Server, pause
from sumlab.report.language_models import asked

KEY = "made-up/key+for=this-test"
ONE = numbered(1)
OPENAIS = {
    "OPENAI_API_KEY": "secret-key", "OPENAI_ORG_ID": "secret-org", "OPENAI_PROJECT_ID": "secret-project",
    "OPENAI_ADMIN_KEY": "secret-admin", "OPENAI_CUSTOM_HEADERS": "X-Team: secret-team",
}  # fmt: skip


@pytest.fixture
def openais(monkeypatch):
    for name, value in (OPENAIS | {"MY_KEY": KEY}).items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize(
    ("params", "sent"),
    [({}, None), ({"key_variable": "OPENAI_API_KEY"}, None), ({"key_variable": "MY_KEY"}, f"Bearer {KEY}")],
)  # fmt: skip
def test_another_server_gets_only_the_key_that_is_named_for_it(params, sent, server, openais):
    generated(server, ONE, **params)
    (headers,) = server.headers
    assert headers.get("authorization") == sent and "secret" not in json.dumps(headers)


@pytest.mark.parametrize(
    ("url", "is_openais"),
    [("https://api.openai.com/v1", True), ("https://EU.api.openai.com:443/v1/", True),
     ("http://api.openai.com/v1", False), ("https://api.openai.com:8443/v1", False),
     ("https://api.openai.com.example.org/v1", False), ("https://example.org/api.openai.com", False),
     ("https://myapi.openai.com/v1", False), ("https://example.org\\.api.openai.com/v1", False)],
)  # fmt: skip
def test_which_host_is_openais(url, is_openais, openais):
    """No request is made."""
    all_three = {
        "Authorization": "Bearer secret-key",
        "OpenAI-Organization": "secret-org",
        "OpenAI-Project": "secret-project",
    }
    assert headers_for(url, "OPENAI_API_KEY") == (all_three if is_openais else {})


def test_a_server_that_wants_a_key_says_how_to_give_it_one(server, openais):
    server.answer = lambda _: (401, "Who are you?")
    with pytest.raises(sumlab.InputError, match=r"No key was sent.*`key_variable`"):
        generated(server, ONE)


@pytest.mark.parametrize("status", [200, 401])
@pytest.mark.parametrize(
    "echo",
    [KEY, KEY.replace("/", "\\/"), KEY.replace("/", "\\\\\\/"), KEY.replace("+", "\\u002B"), quote(KEY, safe=""),
     KEY.replace("/", "&#x2F;"), "x" * 290 + KEY],
    ids=range(7),
)  # fmt: skip
def test_a_key_that_the_server_repeats_is_hidden(echo, status, server, openais):
    server.answer = lambda _: (status, f"Wrong: {echo}")
    with pytest.raises(sumlab.InputError) as failure:
        generated(server, ONE, key_variable="MY_KEY")
    shown = "".join(traceback.format_exception(failure.value))
    assert "Wrong: " in shown and "mad" not in shown.partition("Wrong: ")[2]


def test_a_key_that_no_header_can_hold_is_not_shown(server, monkeypatch):
    monkeypatch.setenv("MY_KEY", "secret\nkey")
    with pytest.raises(sumlab.InputError, match="MY_KEY holds a line break") as failure:
        generated(server, ONE, key_variable="MY_KEY")
    assert "secret" not in str(failure.value) and not server.prompts


def as_a_reasoning_model(server):
    def answer(_):
        refused = server.bodies[-1].keys() & {"max_tokens", "temperature", "seed"}
        return (400, error(f"Unsupported parameter: '{min(refused)}'")) if refused else "Fine."

    server.answer = answer


@pytest.mark.parametrize(
    ("params", "sent", "refusals"),
    [({}, {}, 0), ({"max_tokens": 900}, {"max_completion_tokens": 900}, 1),
     ({"max_completion_tokens": 900, "extra": {"reasoning_effort": "low"}}, {"max_completion_tokens": 900, "reasoning_effort": "low"}, 0)],
)  # fmt: skip
def test_a_reasoning_model_gets_only_what_it_takes(params, sent, refusals, server):
    as_a_reasoning_model(server)
    texts = generated(server, numbered(3), temperature=None, concurrency=1, **params)
    assert texts == ["Fine."] * 3 and len(server.bodies) == 3 + refusals
    assert server.bodies[-1] == {
        "model": "m",
        "messages": [{"role": "user", "content": "Text 2."}],
        **sent,
    }


def test_a_refused_temperature_names_the_setting(server):
    as_a_reasoning_model(server)
    with pytest.raises(sumlab.InputError, match="`temperature: null`"):
        generated(server, ONE)


def test_extra_fields_are_part_of_the_request_and_null_removes_one(server):
    for extra in ({}, {"seed": None}, {"seed": None}):
        generated(server, ONE, temperature=0.5, extra=extra)
    assert ["seed" in body for body in server.bodies] == [True, False]


def test_openais_own_host_gets_the_newer_name_of_the_limit():
    """No request is made."""
    settings = LanguageModel(model="m", base_url="https://api.openai.com/v1", max_tokens=9)
    body = Server(settings, threading.Event()).body(Request("{text}", {"text": "T"}))
    assert body["max_completion_tokens"] == 9 and "max_tokens" not in body


@pytest.mark.parametrize(
    ("params", "said"),
    [({"max_tokens": 64}, "greedily for at most 64 tokens"),
     ({"temperature": 0.5}, "at temperature 0.5 up to the server's own limit of tokens"),
     ({"temperature": None, "max_completion_tokens": 900, "extra": {"top_p": 0.9, "seed": None}},
      'as the server does by default for at most 900 tokens, with the further settings {"top_p": 0.9}')],
)  # fmt: skip
def test_the_methods_paragraph_says_what_was_sent(params, said):
    settings = LanguageModel(model="m", base_url="http://localhost:1/v1", **params).model_dump()
    assert asked(settings | {"prompt": "{text}"}, {}) == (
        f'm, as served at localhost:1, decoding {said}, with the prompt "{{text}}".'
    )


class Impatient(threading.Event):
    """It notes each pause, and takes none."""

    def __init__(self):
        super().__init__()
        self.pauses = []

    def wait(self, seconds):
        self.pauses.append(seconds)


@pytest.mark.parametrize(
    ("answer", "pauses"),
    [((429, ""), [4, 8, 16, 32, 60]), ((503, ""), [0.5, 1, 2, 4, 8]), ((429, error("No credit", "insufficient_quota")), [])],
)  # fmt: skip
def test_a_minutes_quota_is_waited_out(answer, pauses, server):
    server.answer, server.asks_for_a_pause, stopped = lambda _: answer, False, Impatient()
    with pytest.raises(sumlab.InputError, match=f"status {answer[0]}"):
        settings = LanguageModel(model="m", base_url=server.url)
        Server(settings, stopped).ask(Request("{text}", {"text": "T"}))
    assert stopped.pauses == pauses and len(server.prompts) == len(pauses) + 1


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("90", 90), ("Fri, 01 Jan 2100 00:00:00 GMT", 600), ("soon", 4), ("-1", 4)],
)
def test_the_pause_that_a_server_asks_for_is_taken(header, seconds):
    assert pause(httpx2.Response(429, headers={"Retry-After": header}), 0) == seconds


def test_ctrl_c_stops_while_the_server_hangs(server):
    arrived, released = threading.Semaphore(0), threading.Event()
    server.answer = lambda _: arrived.release() or (released.wait() and (500, ""))
    code = f"""
import signal, sumlab
signal.signal(signal.SIGINT, signal.default_int_handler)
documents = [sumlab.Document(str(k), [f"Text {{k}}."]) for k in range(20)]
sumlab.summarize(documents, "generate", model="m", base_url="{server.url}")
"""
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as asking:
        try:
            assert all(arrived.acquire(timeout=120) for _ in range(4))
            asking.send_signal(signal.SIGINT)
            assert asking.wait(120) == -signal.SIGINT  # while all four requests still hang
        finally:
            asking.kill()
            released.set()
    assert len(server.prompts) == 4


def test_requests_are_counted_before_they_are_sent_and_tokens_after(server, capsys):
    generated(server, ONE)
    assert "1 request, whose tokens the server did not count" in capsys.readouterr().err
    said_before = []

    def answer(_):
        said_before.append(capsys.readouterr().err)
        return 200, reply("Fine.", tokens=(20, 3))

    server.answer, title = answer, f"'m' at 127.0.0.1:{server.server_port}"
    generated(server, numbered(100), concurrency=1)
    assert said_before[0] == f"{title}: 99 new requests\n"
    assert "99 requests used 1,980 prompt tokens and 297 reply tokens" in capsys.readouterr().err
