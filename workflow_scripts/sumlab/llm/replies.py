"""Whether a model's reply is whole and usable.

Every reply passes `checked` before it is cached, and again when it is read from the cache. That
holds for a summary and a rating, and for a local model and a server.
"""

import re
from typing import NamedTuple

from sumlab.core.errors import InputError
from sumlab.text.language import length
from sumlab.text.reasoning import after_reasoning

# The reasons that servers give for a reply that ended by itself, or at its limit of tokens.
_FINISHED = {"", "stop", "eos", "eos_token", "end_turn", "stop_sequence", "complete", "completed"}
_AT_LIMIT = {"length", "max_tokens", "model_length"}
_REFUSED = {"content_filter", "refusal", "safety", "recitation", "sensitive"}

# No server's context is so small that it would cut a prompt of fewer tokens.
_SMALLEST_CONTEXT = 200


class NoReply(InputError):
    """The server failed, whatever the prompt. The same request may succeed later."""


class Unusable(InputError):
    """The model gave nothing that can be scored for this prompt."""


class NotReadWhole(Unusable):
    """The model saw only a part of the document."""


class Received(NamedTuple):
    """What a model sent, before it is checked."""

    text: str
    ending: str  # the server's `finish_reason`
    was_cut: bool = False  # the document, by sumlab, to fit a local model
    prompt_tokens: int = 0  # 0 where the server does not count them
    reply_tokens: int = 0


class Reply(NamedTuple):
    text: str  # without the reasoning
    hit_limit: bool
    was_cut: bool


def checked(received: Received, prompt: str) -> Reply:
    """The reply without its reasoning. Raises `NoReply` or `Unusable` where there is none."""
    ending = received.ending.lower()
    if ending in _REFUSED:
        raise Unusable(f"it refused the prompt, with the finish_reason '{ending}'")
    if ending not in _FINISHED | _AT_LIMIT:
        raise NoReply(f"the reply broke off, with the finish_reason '{ending[:40]}'")
    if re.search(r"[\ud800-\udfff]", received.text):
        raise NoReply("the reply holds half of a character, so it is no valid Unicode")
    if not received.was_cut:
        _check_read_whole(received.prompt_tokens, prompt)
    hit_limit = ending in _AT_LIMIT
    text = after_reasoning(received.text, prompt)
    hint = "; it ran out of tokens, so raise `max_tokens`" if hit_limit else ""
    if text is None:
        raise Unusable(f"its reasoning never ends{hint}")
    if not text:
        raise Unusable(
            f"it has no text{' after its reasoning' * bool(received.text.strip())}{hint}"
        )
    return Reply(text, hit_limit, received.was_cut)


def check_whose_limit(received: Received, limit: int | None) -> None:
    """A server's reply may break off only at `limit`, which the user chose. A server's own limit
    cuts a reply anywhere, even within reasoning that has no mark."""
    ending, tokens = received.ending.lower(), received.reply_tokens
    if ending not in _AT_LIMIT:
        return
    if limit is None:
        raise Unusable(
            "the reply broke off at the server's own limit of tokens; set `max_tokens` to as many "
            "as a whole reply needs, or give the server a longer context"
        )
    # Servers differ by a few tokens in what they count.
    if ending == "model_length" or 0 < tokens < 0.9 * limit - 2:
        raise Unusable(
            f"the reply broke off short of the {limit:,} tokens that it was allowed; give the "
            "server a longer context or a higher limit, or set `input_words`. If the model "
            "reasons unseen, raise `max_tokens`"
        )


def _check_read_whole(prompt_tokens: int, prompt: str) -> None:
    """Some servers cut a long prompt, and only their count of its tokens shows it.

    A word between spaces is at least one token. In a script without spaces, a token may hold a
    few characters.
    """
    words = length(prompt)
    fewest_tokens = max(0.95 * len(prompt.split()), words / 3)
    if fewest_tokens > _SMALLEST_CONTEXT and 0 < prompt_tokens < fewest_tokens:
        raise NotReadWhole(
            f"it read only {prompt_tokens:,} tokens of a prompt of {words:,} words, so it cut the "
            "document; give the server a longer context, or set `input_words`"
        )
