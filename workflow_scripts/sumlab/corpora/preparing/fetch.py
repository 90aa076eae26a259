"""Getting a corpus: from a mirror's archive, or by a sparse clone of the pinned commit."""

import hashlib
import os
import shutil
import subprocess
import tarfile
import zipfile
from functools import cached_property
from pathlib import Path

from sumlab.core.errors import InputError, warn
from sumlab.core.hashing import content_hash
from sumlab.corpora import Download

ARCHIVE_STAMP = ".archive"  # in the unpacked folder: which archive it came from


class LocalCopy:
    """Where a download lies on this machine: in a mirror's folder, or else under resources/."""

    def __init__(self, download: Download, mirror: str | None = None) -> None:
        found = find_in_mirror(download, mirror)
        self.download, self.is_in_mirror = download, bool(found and found.is_dir())
        self.path = found if found and self.is_in_mirror else Path("resources", download.name)
        self.archive = None if self.is_in_mirror else found

    @cached_property
    def archive_state(self) -> str:
        return content_hash(self.archive) if self.archive else ""

    @property
    def must_fetch(self) -> bool:
        """Studies share the download, so only another archive may replace it; not another
        environment, nor a mirror that has gone away."""
        if self.is_in_mirror:
            return False
        stamp = self.path / ARCHIVE_STAMP
        unpacked = stamp.read_text() if stamp.is_file() else ""
        return not self.path.is_dir() or self.archive_state not in ("", unpacked)

    def fetch(self) -> None:
        if self.must_fetch:
            fetch(self.download, self.path, self.archive)
            (self.path / ARCHIVE_STAMP).write_text(self.archive_state)


def find_in_mirror(download: Download, mirror: str | None) -> Path | None:
    """The corpus's folder or archive. A mirror may be one itself, or hold one."""
    mirror = mirror or os.environ.get("SUMLAB_MIRROR")
    if not mirror:
        return None
    path = Path(mirror).expanduser()
    if path.is_file() or _is_corpus(download, path):
        return path
    found = sorted(path.glob(f"{download.name}*"))
    archives = [p for p in found if p.name.endswith((".zip", ".tar", ".tgz", ".gz", ".xz", ".bz2"))]
    return next(iter([p for p in found if _is_corpus(download, p)] + archives), None)


def fetch(download: Download, target: Path, archive: Path | None) -> None:
    """`target` appears only once it is whole."""
    partial = target.with_name(f".{target.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        root = _unpack(download, archive, partial) if archive else _clone(download, partial)
        shutil.rmtree(target, ignore_errors=True)
        root.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def check_unchanged(download: Download, folder: Path, is_own_copy: bool) -> None:
    """A copy that the config names may differ on purpose."""
    found = hashlib.sha256()
    for path in sorted(folder.glob(download.checked), key=Path.as_posix) if download.sha256 else ():
        found.update(path.read_bytes())
    if download.sha256 and found.hexdigest() != download.sha256:
        problem = f"{folder}: its files differ from those of {download.name} at {download.commit}"
        if not is_own_copy:
            raise InputError(
                f"{problem}. Fetch it again, or give it as `corpus.path` if that is meant"
            )
        warn(f"{problem}, so published figures may not compare")


def _is_corpus(download: Download, path: Path) -> bool:
    return any(path.glob(download.landmark))


def _unpack(download: Download, archive: Path, folder: Path) -> Path:
    try:
        if zipfile.is_zipfile(archive):
            shutil.unpack_archive(archive, folder, "zip")
        else:
            with tarfile.open(archive) as tar:
                _extract(tar, folder)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{archive}: a broken or incomplete archive ({error})") from error
    for root in (folder, *sorted(folder.iterdir())):
        if _is_corpus(download, root):
            return root
    raise InputError(f"{archive}: holds no {download.landmark}, so it is not {download.name}")


def _extract(tar: tarfile.TarFile, folder: Path) -> None:
    """Plain files only, inside the folder. `extractall` can see to that only from Python 3.11.4."""
    for member in tar:
        target = (folder / member.name).resolve()
        if not target.is_relative_to(folder.resolve()):
            raise InputError(f"{tar.name!s}: '{member.name}' would be unpacked outside its folder")
        if (member.isfile() or member.islnk()) and (content := tar.extractfile(member)):
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("wb") as file:
                shutil.copyfileobj(content, file)


def _clone(download: Download, folder: Path) -> Path:
    steps = (
        ["init", "--quiet"],
        ["remote", "add", "origin", "--", download.url],
        ["sparse-checkout", "set", "--no-cone", *download.paths],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", download.commit],
        ["-c", "core.autocrlf=false", "checkout", "--quiet", "FETCH_HEAD"],
    )
    quiet = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    try:
        for step in steps:
            subprocess.run(["git", *step], cwd=folder, env=quiet, check=True, capture_output=True)
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        said = getattr(error, "stderr", b"").decode(errors="replace").strip() or str(error)
        raise InputError(
            f"{download.name} is in no mirror, and cloning it failed ({said.splitlines()[0]}). "
            f"Get {download.url} at commit {download.commit}, put it in a folder as "
            f"{download.name}/ or as an archive such as {download.name}.tar.xz, "
            "and set SUMLAB_MIRROR to that folder"
        ) from error
    shutil.rmtree(folder / ".git")
    return folder
