"""Examples on disk, so that a corpus can be sorted without being in memory."""

import pickle
import sys
import tempfile
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example


class Spool(Sequence[Example]):
    def __init__(self, folder: Path | None) -> None:
        """The file has no name, so nothing else can read it, and it goes with the process."""
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._ends = array("q", [0])
        self.ids: list[str] = []
        self.splits: list[str] = []  # these can still be changed

    def append(self, example: Example) -> None:
        self._file.seek(self._ends[-1])
        pickle.dump(example, self._file)
        self._ends.append(self._file.tell())
        self.ids.append(example.document.id)
        self.splits.append(sys.intern(example.split))

    def __len__(self) -> int:
        return len(self.splits)

    def __getitem__(self, number: Any) -> Any:
        split = self.splits[number]
        self._file.seek(self._ends[number % len(self)])
        example = pickle.load(self._file)
        example.split = split
        return example

    def __del__(self) -> None:
        self._file.close()
