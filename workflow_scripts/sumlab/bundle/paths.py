"""Keeping absolute paths out of a bundle, as they name its author to the reviewers."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# A prompt may start with a command, such as `/no_think`, but white space follows that.
_ABSOLUTE = re.compile(r"(~[^/\s]*|/+[^/\s]+)/.*")


class HiddenFolders:
    """Gives a number to each folder that a study names: `/home/ann/a.csv` is `folder-1/a.csv`."""

    def __init__(self, record: dict[str, Any]) -> None:
        """`record` is a study.json. A message in it may have a path in its resolved form."""
        paths = [text for text in _texts_in(record) if _ABSOLUTE.fullmatch(text)]
        folders = {path if _is_a_folder(path) else os.path.dirname(path) for path in paths}
        folders |= {str(Path.cwd()), os.path.expanduser("~")}
        names = sorted({folder.rstrip("/") for folder in folders} - {"", "~"}, key=len)
        longest_first = "|".join(map(re.escape, reversed(names))) or "(?!)"
        self._folder = re.compile(rf"(?<![\w.-])(?:{longest_first})(?![\w-])")
        self._numbers: dict[str, int] = {}

    def hide(self, value: Any) -> Any:
        """In all texts and keys of a JSON value, where a path may stand within a sentence."""
        if isinstance(value, dict):
            return {self.hide(key): self.hide(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self.hide(each) for each in value]
        return self._folder.sub(self._stand_in, value) if isinstance(value, str) else value

    def _stand_in(self, folder: re.Match[str]) -> str:
        return f"folder-{self._numbers.setdefault(folder[0], len(self._numbers) + 1)}"


def _is_a_folder(path: str) -> bool:
    """Its own name may then be the author's, as in `/scratch/ann`."""
    return os.path.isdir(os.path.expanduser(path))


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts_in(each)
