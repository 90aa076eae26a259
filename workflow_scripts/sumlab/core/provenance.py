"""What this process has learned of the models that it used. A job's fingerprint keeps it."""

from typing import Any

# Hub models that it has loaded: the commit, and the file that says what `main` is.
models: dict[str, dict[str, str]] = {}
# For the study's record, by subject. They have no part in what is rerun.
notes: dict[str, dict[str, Any]] = {}


def note_model(name: str, commit: str, branch_file: str = "") -> None:
    models[name] = {"commit": commit, "branch_file": branch_file}


def commit_of(name: str) -> str:
    return models[name]["commit"]
