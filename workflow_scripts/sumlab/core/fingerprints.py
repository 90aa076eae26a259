"""What made a result. Each job writes this beside its outputs, and a later run checks it there.

So whether a result is current does not depend on `.snakemake/`, or on the dates of files.
"""

import json
import os
import platform
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from sumlab.core.hashing import content_hash, digest, file_hash

Fingerprint = dict[str, Any]
WORKFLOW_SCRIPTS = Path(__file__).resolve().parents[2]

# Hub models that this process has loaded: the commit, and the file that says what `main` is.
_models: dict[str, dict[str, str]] = {}
_users_code: set[str] = set()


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
        and not any(map(_has_moved_on, made["models"].values()))
    )


def _has_moved_on(model: dict[str, str]) -> bool:
    branch = Path(model["branch_file"])
    return branch.is_file() and branch.read_text().strip() != model["commit"]


def note_model(name: str, commit: str, branch_file: str = "") -> None:
    _models[name] = {"commit": commit, "branch_file": branch_file}


def note_code(files: Iterable[str]) -> None:
    _users_code.update(files)


def start_job(inputs: Iterable[str], outputs: Iterable[str]) -> dict[str, str]:
    """Until the job ends well, its outputs have no fingerprint. Returns the inputs' stamps."""
    for output in outputs:
        fingerprint_path(output).unlink(missing_ok=True)
    return {path: stamp(path) for path in inputs}


def finish_job(rule: str, recipe: str, inputs: dict[str, str], outputs: Iterable[str]) -> None:
    made = {
        "rule": rule,
        "recipe": recipe,
        "inputs": inputs,
        # Reading the code finds most imports beforehand, but not those that are computed.
        "code": {path: file_hash(path) for path in sorted(_loaded_code())},
        "models": _models,
        "environment": environment(),
    }
    text = json.dumps({"stamp": digest(made), **made})
    for output in outputs:
        fingerprint_path(output).write_text(text)


def installed_folders() -> tuple[str, ...]:
    """Those of Python, of its packages and of sumlab."""
    packages = (path for path in sys.path if Path(path).name in ("site-packages", "dist-packages"))
    return sysconfig.get_path("stdlib"), *packages, str(WORKFLOW_SCRIPTS)


def _loaded_code() -> set[str]:
    """The user's modules that ran."""
    installed = installed_folders()
    files = {vars(module).get("__file__") for module in list(sys.modules.values()) if module}
    paths = {os.path.abspath(file) for file in files | _users_code if isinstance(file, str)}
    return {
        os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else path
        for path in paths
        if not path.startswith(installed) and ".snakemake" not in Path(path).parts
        if os.path.isfile(path)
    }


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
