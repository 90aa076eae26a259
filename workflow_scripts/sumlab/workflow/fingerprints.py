"""What made a result. Each job writes this beside its outputs, and a later run checks it there.

So whether a result is current does not depend on `.snakemake/`, or on the dates of files.
"""

import json
import os
import platform
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from sumlab.core import cache, provenance
from sumlab.core.hashing import content_hash, digest, file_hash
from sumlab.core.plugins import file_reads

Fingerprint = dict[str, Any]
# For each file that a user's code has written, such as a cache: its hash when that job ended.
WRITTEN = Path("results", ".written")

_STARTED = time.time()


def fingerprint_path(output: str | Path) -> Path:
    return Path(output).with_name(f".{Path(output).name}.fingerprint.json")


def read_fingerprint(output: str | Path) -> Fingerprint | None:
    try:
        return json.loads(fingerprint_path(output).read_bytes())
    except (OSError, ValueError):
        return None


def stamp(path: str | Path) -> str:
    """Changes when the file does: by its fingerprint if a job made it, and else by its content."""
    made = read_fingerprint(path)
    return made["stamp"] if made else content_hash(path)


def is_current(output: str, recipe: str) -> bool:
    """`recipe` is a hash of the parameters, the code and the names of the inputs that a job
    would get now."""
    made = read_fingerprint(output)
    return (
        made is not None
        and made["recipe"] == recipe
        and all(stamp(path) == then for path, then in made["inputs"].items())
        and all(file_hash(path) == then for path, then in made["code"].items())
        and all(file_hash(file_reads.LIBRARY / path) == then for path, then in made["ours"].items())
        and not any(map(_has_moved_on, made["models"].values()))
        and not _data_has_changed(made)
        and (made["cache"] is None or made["cache"] == cache.name())
    )


def _has_moved_on(model: dict[str, str]) -> bool:
    branch = Path(model["branch_file"])
    return branch.is_file() and branch.read_text().strip() != model["commit"]


def _data_has_changed(made: Fingerprint) -> bool:
    """A file that the code names may also have appeared since."""
    named = _outside(made["covered"], file_reads.named_files(made["strings"], made["code"]))
    return any(
        content_hash(path) != made["data"].get(path) and not _is_as_a_job_left_it(path)
        for path in named | made["data"].keys()
    )


def _is_as_a_job_left_it(path: str) -> bool:
    note = WRITTEN / digest(path)
    return note.is_file() and (not Path(path).exists() or note.read_text() == content_hash(path))


def _outside(folders: Collection[str], paths: Iterable[str]) -> set[str]:
    inside = tuple(f"{folder}/" for folder in folders)
    return {path for path in paths if not f"{path}/".startswith(inside)}


def start_job(inputs: Iterable[str], outputs: Iterable[str]) -> dict[str, str]:
    """Until the job ends well, its outputs have no fingerprint. Returns the inputs' stamps."""
    for output in outputs:
        fingerprint_path(output).unlink(missing_ok=True)
    file_reads.watch()
    return {path: stamp(path) for path in inputs}


def finish_job(rule: str, recipe: str, inputs: dict[str, str], outputs: Collection[str]) -> None:
    made = {
        "rule": rule,
        "recipe": recipe,
        "inputs": inputs,
        **_users_files(outputs),
        "ours": {
            path: file_hash(file_reads.LIBRARY / path) for path in sorted(file_reads.our_data)
        },
        "models": provenance.models,
        "cache": cache.used,
        "environment": environment(),
    }
    text = json.dumps({"stamp": digest(made), **made, "notes": provenance.notes})
    for output in outputs:
        fingerprint_path(output).write_text(text)


def _users_files(outputs: Collection[str]) -> Fingerprint:
    """The recipe has the code that plain imports lead to. This adds computed imports, and data."""
    code = file_reads.users_code()
    strings, covered = file_reads.strings_in(code, file_reads.settings), sorted(file_reads.declared)
    data = _outside(covered, file_reads.opened | file_reads.named_files(strings, code))
    for path in filter(os.path.isfile, _outside(outputs, file_reads.written)):
        WRITTEN.mkdir(parents=True, exist_ok=True)
        (WRITTEN / digest(path)).write_text(content_hash(path))
    # What the job wrote and has since removed was a scratch file.
    data -= {path for path in file_reads.written if not os.path.exists(path)}
    return {
        "code": {path: _hash_as_read(path) for path in code},
        "data": {path: _hash_as_read(path) for path in sorted(data)},
        "strings": strings,
        "covered": covered,
    }


def _hash_as_read(path: str) -> str:
    """If the file changed while the job ran, nobody knows what the job read."""
    has_changed = os.path.exists(path) and _STARTED < os.stat(path).st_ctime <= time.time()
    return "unknown" if has_changed else file_hash(path)


def data_behind(outputs: Iterable[str]) -> dict[str, str]:
    """The user's data files that went into the outputs, with their hashes. Caches are no data."""
    found: dict[str, str] = {}
    for made in fingerprints_behind(outputs):
        found |= made["data"]
    return {path: found[path] for path in sorted(found) if not (WRITTEN / digest(path)).exists()}


def environment() -> dict[str, Any]:
    """What this process runs on."""
    packages: dict[str, str] = {}
    # The folders' names say as much as `importlib.metadata`, which would cost each job 0.2 s.
    for folder in reversed(sys.path):
        for path in Path(folder).glob("*.dist-info"):
            name, _, version = path.stem.partition("-")
            packages[name.lower().replace("_", "-")] = version
    torch = sys.modules.get("torch")
    on_gpu = torch is not None and torch.cuda.is_initialized()
    return {
        "python": platform.python_version(),
        "platform": f"{sys.platform}-{platform.machine()}",
        "device": torch.cuda.get_device_name() if torch and on_gpu else "cpu",
        "packages": dict(sorted(packages.items())),
    }


def fingerprints_behind(outputs: Iterable[str]) -> Iterator[Fingerprint]:
    """Those of the outputs, and of everything that went into them."""
    waiting, seen = list(outputs), set(outputs)
    while waiting:
        if made := read_fingerprint(waiting.pop()):
            yield made
            waiting += made["inputs"].keys() - seen
            seen |= made["inputs"].keys()
