"""Arrays on disk. A large study's counts would not fit in memory all at once."""

import tempfile
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from sumlab.core.documents import Array

# So much is simply kept in memory.
MOST_BYTES = 200 * 2**20


class ArrayOnDisk(NamedTuple):
    offset: int
    shape: tuple[int, ...]


class Shelf:
    """Keeps arrays in memory up to a limit, and any more in a temporary file."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder, self._room = folder, MOST_BYTES
        self._file: IO[bytes] | None = None

    def put(self, array: Array) -> "Array | ArrayOnDisk":
        self._room -= array.nbytes
        if self._room >= 0:
            return array
        self._file = self._file or tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        on_disk = ArrayOnDisk(self._file.seek(0, 2), array.shape)
        self._file.write(array.astype(float).tobytes())
        return on_disk

    def get(self, kept: "Array | ArrayOnDisk") -> Array:
        if not isinstance(kept, ArrayOnDisk):
            return kept
        assert self._file is not None
        self._file.seek(kept.offset)
        return np.frombuffer(self._file.read(8 * int(np.prod(kept.shape)))).reshape(kept.shape)

    def __del__(self) -> None:
        if self._file:
            self._file.close()
