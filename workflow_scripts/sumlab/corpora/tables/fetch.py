"""Getting scisumm-corpus: from a mirror's archive, or by a sparse clone of the pinned commit."""

import os
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

from sumlab.core.errors import InputError

NAME = "scisumm-corpus"
ARCHIVE_STAMP = ".archive"  # in the unpacked folder: which archive it came from
UPSTREAM = "https://github.com/WING-NUS/scisumm-corpus"
COMMIT = "1dd68e44df5c94cc767cc301cd04e61c52e4bf68"
SPARSE_PATHS = (
    "/data/Training-Set-2018/",
    "/data/Test-Set-2018/",
    "/data/Test-Set-2018-Gold/",
    "/data/Training-Set-2019/Task1/From-ScisummNet-2019/",
    "/data/Training-Set-2019/Task2/From-ScisummNet-2019/",
    "/2018-evaluation-script/program/rouge/data/smart_common_words.txt",
    "!*.pdf",
    "!**/Documents_TXT/**",
)


def find_in_mirror(mirror: str | None) -> Path | None:
    """The corpus's folder or archive. A mirror may be one itself, or hold one."""
    mirror = mirror or os.environ.get("SUMLAB_MIRROR")
    if not mirror:
        return None
    path = Path(mirror).expanduser()
    if path.is_file() or _is_corpus(path):
        return path
    found = sorted(path.glob(f"{NAME}*"))
    archives = [p for p in found if p.name.endswith((".zip", ".tar", ".tgz", ".gz", ".xz", ".bz2"))]
    return next(iter([p for p in found if _is_corpus(p)] + archives), None)


def fetch(target: Path, archive: Path | None, url: str = UPSTREAM, commit: str = COMMIT) -> None:
    """`target` appears only once it is whole."""
    partial = target.with_name(f".{target.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        root = _unpack(archive, partial) if archive else _clone(url, commit, partial)
        shutil.rmtree(target, ignore_errors=True)
        root.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _is_corpus(path: Path) -> bool:
    return any(path.glob("data/Training-Set-201[89]"))


def _unpack(archive: Path, folder: Path) -> Path:
    try:
        if zipfile.is_zipfile(archive):
            shutil.unpack_archive(archive, folder, "zip")
        else:
            with tarfile.open(archive) as tar:
                tar.extractall(folder, filter="data")
    except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
        raise InputError(f"{archive}: a broken or incomplete archive ({error})") from error
    for root in (folder, *sorted(folder.iterdir())):
        if _is_corpus(root):
            return root
    raise InputError(f"{archive}: holds no data/Training-Set-2018, so it is not {NAME}")


def _clone(url: str, commit: str, folder: Path) -> Path:
    steps = (
        ["init", "--quiet"],
        ["remote", "add", "origin", "--", url],
        ["sparse-checkout", "set", "--no-cone", *SPARSE_PATHS],
        ["fetch", "--quiet", "--depth=1", "--filter=blob:none", "origin", commit],
        ["-c", "core.autocrlf=false", "checkout", "--quiet", "FETCH_HEAD"],
    )
    quiet = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
    try:
        for step in steps:
            subprocess.run(["git", *step], cwd=folder, env=quiet, check=True, capture_output=True)
    except (subprocess.CalledProcessError, FileNotFoundError) as error:
        said = getattr(error, "stderr", b"").decode(errors="replace").strip() or str(error)
        raise InputError(
            f"CL-SciSumm is in no mirror, and cloning it failed ({said.splitlines()[0]}). "
            f"Get {UPSTREAM} at commit {COMMIT}, put it in a folder as {NAME}/ or as an archive "
            f"such as {NAME}.tar.xz, and set SUMLAB_MIRROR to that folder"
        ) from error
    shutil.rmtree(folder / ".git")
    return folder
