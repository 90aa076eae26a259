"""Which server gets which key, and keeping keys out of what is shown or stored."""

import os
import re
from urllib.parse import urlsplit

from sumlab.core.errors import InputError

OPENAI_KEY = "OPENAI_API_KEY"
_OPENAI_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}
# A shorter key is a placeholder, such as `anything`, and may be a word of a reply.
SHORTEST_REAL_KEY = 16


def is_openai(base_url: str) -> bool:
    """Whether this is OpenAI's own API over https, or a region's, such as eu.api.openai.com."""
    parts = urlsplit(base_url)
    host = re.fullmatch(r"([a-z]+\.)?api\.openai\.com(:443)?", parts.netloc.lower())
    return parts.scheme == "https" and bool(host)


def headers_for(base_url: str, key_variable: str) -> dict[str, str]:
    """All that a request takes from the environment. What is OpenAI's goes to OpenAI alone."""
    headers = {}
    if is_openai(base_url):
        headers = {header: _value(variable) for header, variable in _OPENAI_HEADERS.items()}
    if _may_get_key(base_url, key_variable) and (key := _value(key_variable)):
        headers["Authorization"] = f"Bearer {key}"
    return {header: value for header, value in headers.items() if value}


def about_the_key(base_url: str, key_variable: str) -> str:
    """A sentence for the user whom a server did not let in."""
    if not _may_get_key(base_url, key_variable):
        return (
            f"No key was sent, as {OPENAI_KEY} goes to OpenAI alone. Put this server's key in "
            "another variable, and name that as `key_variable`."
        )
    return (
        f"The key is read from {key_variable}{'' if _value(key_variable) else ', which is unset'}."
    )


def hidden(text: str, key_variable: str, shortest: int = 1) -> str:
    """The text without the keys, however JSON, HTML or a URL would spell them."""
    for variable in (key_variable, OPENAI_KEY):
        if len(key := os.environ.get(variable, "").strip()) >= shortest:
            text = re.sub("".join(map(_spellings, key)), "[the key]", text)
    return text


def _may_get_key(base_url: str, key_variable: str) -> bool:
    return key_variable != OPENAI_KEY or is_openai(base_url)


def _value(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise InputError(f"{variable} holds a line break or another character that no key has")
    return value


def _spellings(character: str) -> str:
    code = ord(character)
    escapes = rf"\\{{1,8}}u{code:04x}|%{code:02x}|&#x0*{code:x};|&#0*{code};"
    return rf"(?:\\{{0,8}}{re.escape(character)}|(?i:{escapes}))"
