"""Asking a language model, here or on a server. `generate` and `judge` share these settings."""

import re
from typing import Any, ClassVar
from urllib.parse import urlsplit

from pydantic import (
    BaseModel,
    Field,
    JsonValue,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    field_validator,
    model_validator,
)

from sumlab.core.hub import local_files, model_label
from sumlab.llm.keys import OPENAI_KEY


class LanguageModel(BaseModel):
    # Earlier releases cached replies under this limit, where the user set none.
    earlier_limit: ClassVar[int] = 256
    requests_a_summary: ClassVar[int] = 1  # the most, for a metric
    how_to_skip: ClassVar[str] = ""  # a sentence for the message about an unusable reply

    model: str  # on the Hugging Face hub, a folder, or the server's name for it
    base_url: str = ""  # of a server with OpenAI's interface
    max_tokens: PositiveInt | None = None  # in a reply, with its reasoning
    max_completion_tokens: PositiveInt | None = None  # the same, sent under its newer name
    temperature: float | None = Field(0.0, ge=0)  # None leaves the decoding to the model
    extra: dict[str, JsonValue] = {}  # further fields of a request, or options of a local model
    input_words: PositiveInt | None = None  # a longer document is cut
    key_variable: str = OPENAI_KEY
    concurrency: int = Field(4, ge=1, le=64)
    retries: NonNegativeInt = 5
    timeout: PositiveFloat = 300  # in seconds

    @field_validator("base_url")
    @classmethod
    def _has_no_secret(cls, url: str) -> str:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname
        if url and (not is_address or "@" in parts.netloc or parts.query):
            raise ValueError("give an http or https address, with no key or password in it")
        return url

    @field_validator("key_variable")
    @classmethod
    def _is_no_key(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("give the name of an environment variable, and not the key")
        return name

    @field_validator("extra")
    @classmethod
    def _overrides_no_setting(cls, extra: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """The methods paragraph would otherwise name a setting that was not sent."""
        if taken := extra.keys() & {"model", "messages", "temperature", "max_tokens"}:
            setting = min(taken).replace("messages", "prompt")
            raise ValueError(f"it cannot hold {min(taken)}; set `{setting}` beside it")
        return extra

    @model_validator(mode="after")
    def _has_one_limit(self) -> "LanguageModel":
        if self.max_tokens and self.max_completion_tokens:
            raise ValueError("set `max_tokens` or `max_completion_tokens`, and not both")
        return self

    @property
    def limit(self) -> int | None:
        """The most tokens in a reply."""
        return self.max_completion_tokens or self.max_tokens

    @property
    def sent_limit(self) -> int | None:
        """The limit that a server is told, which may stand among the further fields."""
        further = (self.extra.get(name) for name in ("max_completion_tokens", "max_new_tokens"))
        return next((each for each in further if isinstance(each, int)), self.limit)

    @property
    def label(self) -> str:
        """The model's name in a signature."""
        return self.model if self.base_url else model_label(self.model)

    @property
    def title(self) -> str:
        """The model's name in a message."""
        place = f" at {urlsplit(self.base_url).netloc}" if self.base_url else ""
        return f"'{self.model}'{place}"

    @property
    def job_needs(self) -> dict[str, Any]:
        """The fields that a declaration takes from the model."""
        if self.base_url:
            return {"environment": "server", "minutes": 240, "asks_server": True}
        files = local_files(self.model)
        return {
            "environment": "neural",
            "files": files,
            "mem_mb": 4000,
            "minutes": 240,
            "gpu": True,
        }
