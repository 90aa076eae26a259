"""Results that cost money or hours. Each is a file of its own, so it survives a kill."""

import fcntl
import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError

VARIABLE = "SUMLAB_CACHE"
# A study's jobs use this one, unless the variable names another.
OF_STUDIES = "results/.cache"
# This file holds a random name, which tells a cache from a later one in the same place.
_NAME_FILE = "name.txt"
# The name of the cache that this process has taken results from, if any.
used: str | None = None


def folder() -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sumlab")
    return Path(os.environ.get(VARIABLE) or usual)


def use_that_of_studies() -> None:
    os.environ.setdefault(VARIABLE, os.path.abspath(OF_STUDIES))


def name() -> str:
    """It changes when the cache is deleted or replaced, and is empty where there is none."""
    try:
        return (folder() / _NAME_FILE).read_text()
    except OSError:
        return "unnamed" if folder().is_dir() else ""


def note_use() -> None:
    """A job's fingerprint then holds the cache's name, so that deleting the cache reruns it."""
    global used
    path = folder() / _NAME_FILE
    if not path.exists():
        with suppress(OSError), _locked(path):  # a read-only cache stays unnamed
            if not path.exists():
                _write_whole(path, uuid.uuid4().hex)
    used = name()


class Entry:
    """The place of one result. Its key and its value are what JSON can hold."""

    def __init__(self, key: object) -> None:
        hashed = hashlib.sha256(json.dumps(key, sort_keys=True).encode()).hexdigest()
        self.path = folder() / hashed[:2] / f"{hashed}.json"

    def read(self) -> Any:
        """Raises a `LookupError` where nothing is stored."""
        try:
            return json.loads(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValueError):  # a power cut may empty a file
            raise LookupError(self.path) from None
        except OSError as error:
            raise InputError(
                f"{self.path} cannot be read ({error.strerror}); have its owner open the cache "
                f"to you, or name another folder in {VARIABLE}"
            ) from None

    def write(self, value: Any) -> None:
        _write_whole(self.path, json.dumps(value))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Whoever else is after this result waits, and then finds it stored."""
        with _locked(self.path):
            yield


def check_writable(entries: Iterable[Entry]) -> None:
    """Call this before paying for results that could not be kept."""
    for place in sorted({entry.path.parent for entry in entries}):
        try:
            place.mkdir(parents=True, exist_ok=True)
            trial = place / f"{uuid.uuid4().hex}.part"
            trial.write_text("trial")
            trial.unlink()
        except OSError as error:
            raise InputError(
                f"new results could not be kept in {place} ({error.strerror}); make the cache "
                f"writable, or name another folder in {VARIABLE}"
            ) from None


def cached(key: object, compute: Callable[[], Any]) -> Any:
    """`compute` runs once for a key, however many processes ask. A failure is not kept."""
    entry = Entry(key)
    note_use()
    with suppress(LookupError):
        return entry.read()
    check_writable([entry])
    with entry.locked():
        with suppress(LookupError):
            return entry.read()
        entry.write(compute())
    return entry.read()


def _write_whole(path: Path, text: str) -> None:
    """No reader sees half of it. Unlike a file of `tempfile`, it has the mode of the umask."""
    partial = path.with_name(f"{uuid.uuid4().hex}.part")
    partial.write_text(text)
    partial.replace(path)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system frees the lock of a process that is killed."""
    lock = path.with_suffix(".lock")
    lock.parent.mkdir(parents=True, exist_ok=True)
    while True:
        with lock.open("a") as file:
            with suppress(OSError):  # some clusters' file systems have no locks
                fcntl.flock(file, fcntl.LOCK_EX)
            # The last holder removes the file, and a lock on a removed file keeps nobody out.
            if _is_still_at(lock, file.fileno()):
                try:
                    yield
                finally:
                    lock.unlink(missing_ok=True)
                return


def _is_still_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False
