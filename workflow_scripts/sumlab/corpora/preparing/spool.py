"""Examples on disk, so that a corpus can be sorted without being in memory."""

import pickle
import tempfile
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sumlab.core.documents import Example
from sumlab.corpora.preparing.splitting import SplitEntry, as_entered


class Spool(Sequence[Example]):
    def __init__(self, folder: Path | None) -> None:
        """The file has no name, so nothing else can read it, and it goes with the process."""
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._ends = array("q", [0])
        self.entries: list[SplitEntry] = []  # these can still be changed

    def append(self, example: Example) -> None:
        self._file.seek(self._ends[-1])
        pickle.dump(example, self._file)
        self._ends.append(self._file.tell())
        self.entries.append(SplitEntry.of(example))

    @property
    def ids(self) -> list[str]:
        return [entry.id for entry in self.entries]

    @property
    def placed(self) -> list[tuple[str, str]]:
        return [(entry.split, entry.group or entry.id) for entry in self.entries]

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, number: Any) -> Any:
        entry = self.entries[number]
        self._file.seek(self._ends[number % len(self)])
        return as_entered(entry, pickle.load(self._file))

    def __del__(self) -> None:
        self._file.close()
