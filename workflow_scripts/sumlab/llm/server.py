"""A server with OpenAI's interface.

The requests are plain HTTP. OpenAI's own client would add keys and headers from the environment,
whichever server it spoke to, and its retries cannot be stopped.
"""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, Any

from sumlab.llm import keys
from sumlab.llm.prompts import Request
from sumlab.llm.replies import NoReply, Received, Unusable

if TYPE_CHECKING:
    from httpx2 import Client, Response

    from sumlab.llm import LanguageModel

# The first and the longest pause between tries, in seconds. Each is twice the one before. Quotas
# are mostly for a minute, which the default five pauses after a rate limit outlast.
_PAUSES, _PAUSES_AT_A_RATE_LIMIT = (0.5, 8.0), (4.0, 60.0)
_LONGEST_ASKED_PAUSE = 600.0
# Errors that are about one prompt, and not about the server or the settings.
_FILTERED = re.compile(r"content.?(filter|policy|management)|invalid_prompt|data_inspection", re.I)
_TOO_LONG = re.compile(r"context.?(length|window|size)|(prompt|input) is too long", re.I)
_UNKNOWN_FIELD = re.compile(r"unsupported|not supported|unrecognized|unknown|deprecated", re.I)


class Server:
    def __init__(self, settings: "LanguageModel", stopped: Event) -> None:
        """Once `stopped` is set, no request is tried again."""
        self.settings, self.stopped = settings, stopped
        # Reasoning models refuse the older name of the limit, and some servers ignore the newer.
        is_newer = settings.max_completion_tokens or keys.is_openai(settings.base_url)
        self._limit_name = "max_completion_tokens" if is_newer else "max_tokens"

    @property
    def identity(self) -> object:
        return [self.settings.base_url.rstrip("/"), self.settings.model]

    def ask(self, request: Request) -> Received:
        settings, body = self.settings, self.body(request)
        response = self._post(body)
        if "max_tokens" in body and _refuses_max_tokens(response):
            self._limit_name = "max_completion_tokens"
            response = self._post(self.body(request))
        if not response.is_success:
            raise self._failure(response.status_code, response.text)
        try:
            received = self._read(response.content.decode("utf-8-sig"))
        except (NoReply, Unusable):
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            problem = f"the answer is no whole chat completion: {self._quoted(response.text)}"
        else:
            text = keys.hidden(received.text, settings.key_variable, keys.SHORTEST_REAL_KEY)
            return received._replace(text=text)
        # The error above may hold the server's words, and so the key. It joins no traceback.
        raise NoReply(problem)

    def body(self, request: Request) -> dict[str, Any]:
        """A field whose value is None is not sent."""
        settings = self.settings
        body = {
            "model": settings.model,
            "messages": [{"role": "user", "content": request.prompt(settings.input_words)}],
            self._limit_name: settings.limit,
            "temperature": settings.temperature,
            "seed": request.seed % 2**31 if settings.temperature else None,
        }
        return {name: value for name, value in (body | settings.extra).items() if value is not None}

    def close(self) -> None:
        if "_client" in vars(self):
            self._client.close()

    @cached_property
    def _client(self) -> "Client":
        import httpx2

        settings = self.settings
        # A redirection, or a proxy for plain http, would show the request to a server that the
        # config does not name. A proxy for https only passes on what is encrypted.
        return httpx2.Client(
            base_url=settings.base_url,
            headers=keys.headers_for(settings.base_url, settings.key_variable),
            timeout=settings.timeout,
            follow_redirects=False,
            trust_env=settings.base_url.lower().startswith("https"),
        )

    def _post(self, body: dict[str, Any]) -> "Response":
        """It tries again after a rate limit, a server's error or a lost connection."""
        import httpx2

        content, headers = json.dumps(body), {"Content-Type": "application/json"}
        for failures in range(self.settings.retries + 1):
            try:
                response = self._client.post("chat/completions", content=content, headers=headers)
            except httpx2.HTTPError as error:
                response, problem = None, self._quoted(f"{type(error).__name__}: {error}")
            if response is not None and not _may_pass(response):
                break
            if failures == self.settings.retries or self.stopped.wait(pause(response, failures)):
                break
        if response is None:
            raise NoReply(problem)
        return response

    def _read(self, body: str) -> Received:
        """Some servers stream a reply, whether they were asked to or not."""
        events = [line[5:].strip() for line in body.split("\n") if line.startswith("data:")]
        text, ending, usage, choices = "", "", dict[str, Any](), 0
        for part in map(json.loads, [each for each in events if each != "[DONE]"] or [body]):
            if part.get("error"):
                raise self._failure(200, json.dumps(part["error"]))
            usage = part.get("usage") or usage
            for choice in part["choices"][:1]:
                message = choice.get("message") or choice.get("delta") or {}
                text += _text_in(message.get("content") or "")
                ending = "refusal" if message.get("refusal") else ending
                ending, choices = ending or str(choice.get("finish_reason") or ""), choices + 1
        if not choices or (events and not ending):
            raise ValueError
        counts = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
        return Received(text, ending, False, *counts)

    def _failure(self, status: int, body: str) -> NoReply | Unusable:
        said = f"status {status}: {self._quoted(body)}"
        if status < 500 and status not in (401, 429):
            if _FILTERED.search(body):
                return Unusable(f"its content filter refused the prompt ({said})")
            if status == 413 or _TOO_LONG.search(body):
                return Unusable(f"the prompt is too long for it, so set `input_words` ({said})")
        hint = ""
        if status in (401, 403):
            hint = keys.about_the_key(self.settings.base_url, self.settings.key_variable)
        elif status in (400, 422) and re.search(r"temperature|seed", body):
            hint = "With `temperature: null`, neither a temperature nor a seed is sent."
        return NoReply(f"{said.rstrip('.')}. {hint}".rstrip(". "))

    def _quoted(self, text: str) -> str:
        """A server may repeat the key."""
        return " ".join(keys.hidden(text[:10_000], self.settings.key_variable).split())[:300]


def pause(response: "Response | None", failures: int) -> float:
    """The seconds to wait before the next try: what the server asks for, or else ever more."""
    if response is not None and (asked := _asked_pause(response)) > 0:
        return min(asked, _LONGEST_ASKED_PAUSE)
    is_rate_limit = response is not None and response.status_code == 429
    first, longest = _PAUSES_AT_A_RATE_LIMIT if is_rate_limit else _PAUSES
    return min(first * 2 ** min(failures, 10), longest)


def _asked_pause(response: "Response") -> float:
    with suppress(KeyError, ValueError):
        return float(response.headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(response.headers["retry-after"])
    with suppress(KeyError, ValueError, TypeError):
        then = parsedate_to_datetime(response.headers["retry-after"])
        return (then - datetime.now(UTC)).total_seconds()
    return 0


def _may_pass(response: "Response") -> bool:
    """Whether waiting could mend it. An account without credit also gets a 429."""
    is_passing = response.status_code in (408, 409, 429) or response.status_code >= 500
    return is_passing and "insufficient_quota" not in response.text


def _refuses_max_tokens(response: "Response") -> bool:
    if response.status_code not in (400, 422) or "max_tokens" not in response.text:
        return False
    names_the_newer = "max_completion_tokens" in response.text
    is_about_size = _TOO_LONG.search(response.text) or "too large" in response.text
    return bool(names_the_newer or _UNKNOWN_FIELD.search(response.text)) and not is_about_size


def _text_in(content: str | list[dict[str, Any]]) -> str:
    """In a list of parts, the reasoning has a type of its own."""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part["type"] == "text")
