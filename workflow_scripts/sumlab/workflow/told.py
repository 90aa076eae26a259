"""The warnings that a launch's jobs have shown, so that the console gets each one once."""

import re
import shutil
from collections.abc import Iterable
from io import StringIO
from pathlib import Path
from typing import TextIO

from sumlab.core.hashing import digest

FOLDER = Path(".snakemake", "sumlab", "told")


class Console(StringIO):
    """A job's way to the console. It holds back a warning that any job has already shown."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream, self._is_held_back = stream, False

    def write(self, text: str) -> int:
        if text != "\n":  # `print` writes a line's end by itself
            self._is_held_back = text.startswith("warning: ") and not _is_first(text)
        return len(text) if self._is_held_back else self._stream.write(text)


def _is_first(warning: str) -> bool:
    try:
        with (FOLDER / digest(warning)).open("x", encoding="utf-8") as file:
            file.write(warning)
    except OSError as error:
        return not isinstance(error, FileExistsError)
    return True


def start(is_shared: bool) -> None:
    """Jobs on a cluster write to logs of their own. Without the folder, they show every warning."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    if is_shared:
        FOLDER.mkdir(parents=True, exist_ok=True)


def without_told(headlines: str, also_told: Iterable[str]) -> str:
    """A run's last lines repeat only the warnings of jobs that did not run this time."""
    told = [*(path.read_text("utf-8") for path in FOLDER.glob("*")), *also_told]

    def is_told(entry: str) -> bool:
        found = re.fullmatch(r"(?:(\S+)\. )?Warning: (.*)", entry, re.DOTALL)
        if not found:
            return False
        ending = _squeezed(f"{found[1] or ''}: {found[2]}")
        return any(_squeezed(each).endswith(ending) for each in told)

    entries = re.split(r"(?<=\n)(?=\S)", headlines)  # an entry's further lines are indented
    return "".join(entry for entry in entries if not is_told(entry))


def _squeezed(text: str) -> str:
    return "".join(text.split())
