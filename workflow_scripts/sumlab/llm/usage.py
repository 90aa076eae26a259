"""Counts of requests to a server and of their tokens, and how they are worded."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sumlab.llm.replies import Received


class Usage(NamedTuple):
    requests: int = 0
    prompt_tokens: int = 0
    reply_tokens: int = 0
    uncounted: int = 0  # the requests for which the server gave no count

    @classmethod
    def of(cls, received: Iterable[Received]) -> "Usage":
        return cls.total(
            (1, each.prompt_tokens, each.reply_tokens, not each.prompt_tokens) for each in received
        )

    @classmethod
    def total(cls, several: Iterable[Sequence[int]]) -> "Usage":
        return cls(*map(sum, zip(*several, strict=True)))

    def __str__(self) -> str:
        requests = f"{self.requests:,} request{'s' * (self.requests != 1)}"
        if self.uncounted == self.requests:
            return f"{requests}, whose tokens the server did not count"
        tokens = f"{self.prompt_tokens:,} prompt tokens and {self.reply_tokens:,} reply tokens"
        uncounted = f", and the server did not count those of {self.uncounted:,}"
        return f"{requests} used {tokens}{uncounted if self.uncounted else ''}"


def new_requests(count: int) -> str:
    return f"{count:,} new request{'s' * (count != 1)}"
