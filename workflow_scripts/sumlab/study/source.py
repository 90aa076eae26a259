"""Where a study's corpus comes from."""

import os
import re
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.corpora.tables.fetch import ARCHIVE_STAMP, NAME, find_in_mirror
from sumlab.study.codehash import digest
from sumlab.study.config import Config

DOWNLOAD = f"resources/{NAME}"


class Source:
    def __init__(self, config: Config) -> None:
        path = Path(config.corpus.path).expanduser() if config.corpus.path else None
        if path and not path.exists():
            raise InputError(f"config.corpus.path: {path}: no such file or folder")
        self.format = config.corpus.format or _format_of(path)
        self.archive: Path | None = None
        if self.format in ("clscisumm", "scisummnet"):
            found = find_in_mirror(str(path) if path else config.mirror)
            self.archive = found if found and found.is_file() else None
            path = found if found and found.is_dir() else Path(DOWNLOAD)
        elif self.format != "aclsum" and path is None:
            raise InputError(f"config.corpus.path: the format '{self.format}' needs a path")
        self.path = path
        self._settings = config.corpus.model_dump()

    @property
    def name(self) -> str:
        if self.format in ("own", "topics") and self.path:
            return (
                re.sub(r"[^A-Za-z0-9_.+-]+", "-", self.path.resolve().stem).strip("-._+") or "own"
            )
        return self.format

    @property
    def has_official_gold(self) -> bool:
        """Test gold in files of its own, as the shared task's scorer reads them."""
        return self.format == "clscisumm"

    @property
    def settings(self) -> dict[str, Any]:
        return self._settings | {"format": self.format, "path": self.path and str(self.path)}

    @property
    def downloads(self) -> list[str]:
        return [DOWNLOAD] if self.path == Path(DOWNLOAD) else []

    @property
    def megabytes(self) -> float:
        """Of a user's corpus. The rules' own requests cover the built-in ones."""
        if self.path is None or self.downloads:
            return 0
        return sum(file.stat().st_size for file in _files_under(self.path)) / 1e6

    @property
    def archive_state(self) -> str:
        return fingerprint(self.archive) if self.archive else ""

    @property
    def must_fetch(self) -> bool:
        """Studies share the download, so only another archive may replace it; not another
        environment, nor a mirror that has gone away."""
        if not self.downloads:
            return False
        stamp = Path(DOWNLOAD, ARCHIVE_STAMP)
        unpacked = stamp.read_text() if stamp.is_file() else ""
        return not Path(DOWNLOAD).is_dir() or self.archive_state not in ("", unpacked)

    def fingerprint(self) -> str:
        """Changes with any file of a user's corpus; Snakemake would not look inside a folder."""
        if self.path is None or self.downloads:
            return ""
        return fingerprint(self.path)


def fingerprint(path: Path) -> str:
    states = ((file, file.stat()) for file in _files_under(path))
    return digest([(file.name, state.st_size, state.st_mtime_ns) for file, state in states])


def _files_under(path: Path) -> list[Path]:
    walk = os.walk(path, followlinks=True)
    files = (
        [path] if path.is_file() else [Path(top, name) for top, _, names in walk for name in names]
    )
    return sorted(file for file in files if ".git" not in file.parts)


def _format_of(path: Path | None) -> str:
    if path is None:
        return "aclsum"
    return "topics" if any(path.glob("*/[Rr]eference_[Xx][Mm][Ll]")) else "own"
