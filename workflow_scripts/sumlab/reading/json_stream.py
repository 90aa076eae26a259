"""The values of a JSON file one at a time, so that a corpus need not fit in memory.

`json` decodes each value. ijson is not used, as it refuses the NaN that Python writes, and its
errors name no line.
"""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from sumlab.core.errors import InputError

_CHUNK = 2**20
_LONGEST_RECORD = 2**28
_SPACE = re.compile(r"\s*")


def json_values(pieces: Iterable[str], name: str) -> Iterator[tuple[str, Any]]:
    """Each with its place: values one after another, as in JSON Lines, or an array's items."""
    text = _JsonText(pieces, name)
    while first := text.peek():
        if first != "[":
            yield f"line {text.line}", text.value()
            continue
        text.take("[")
        for number in count(1):
            if text.peek() == "]":
                break
            if number > 1:
                text.take(",")
            yield f"record {number}", text.value()
        text.take("]")


class _JsonText:
    """A window on a file, which `json` can decode values from."""

    def __init__(self, pieces: Iterable[str], name: str) -> None:
        self.pieces, self.name, self.line = iter(pieces), name, 1
        self.window, self.at, self.decoder = "", 0, json.JSONDecoder()

    def peek(self) -> str:
        """The next character that is no space, or "" at the end."""
        if self.window.startswith("\n{", self.at):  # as between the records of JSON Lines
            self.at, self.line = self.at + 1, self.line + 1
        while self.at == len(self.window) or self.window[self.at].isspace():
            spaces = _SPACE.match(self.window, self.at)
            self._move_to(spaces.end() if spaces else self.at)
            if self.at == len(self.window) and not self._widen():
                return ""
        return self.window[self.at]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise InputError(f"{self.name}, line {self.line}: not valid JSON: Expecting '{mark}'")
        self.at += 1

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self.decoder.raw_decode(self.window, self.at)
            except json.JSONDecodeError as error:
                line = self.line + self.window.count("\n", self.at, error.pos)
                is_cut = error.msg.startswith("Unterminated") or len(self.window) - error.pos < 20
                if is_cut and len(self.window) - self.at >= _LONGEST_RECORD:
                    raise InputError(
                        f"{self.name}, line {self.line}: a record is past the limit of "
                        f"{_LONGEST_RECORD >> 20} MiB; save a corpus as JSON Lines"
                    ) from error
                if not is_cut or not self._widen():
                    raise InputError(
                        f"{self.name}, line {line}: not valid JSON: {error.msg}"
                    ) from error
            except RecursionError as error:
                raise InputError(f"{self.name}, line {self.line}: nested too deeply") from error
            except ValueError as error:
                raise InputError(f"{self.name}, line {self.line}: a number is too long") from error
            else:
                self._move_to(end)
                return value

    def _move_to(self, end: int) -> None:
        self.line += self.window.count("\n", self.at, end)
        self.at = end

    def _widen(self) -> bool:
        kept = self.window[self.at :]
        more, size = [], 0
        for piece in self.pieces:
            more.append(piece)
            size += len(piece)
            if size >= max(_CHUNK, len(kept)):
                break
        self.window, self.at = "".join([kept, *more]), 0
        return size > 0
