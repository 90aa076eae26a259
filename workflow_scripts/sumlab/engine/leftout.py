"""A stage that cannot work writes its outputs empty, with the reason. So do those after it."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sumlab.core.errors import CannotWork
from sumlab.core.tables import read_remarks

# A folder of models holds this file in their place.
REASON_FILE = "left-out.txt"
Notes = dict[str, list[str]]  # for each reason, what it leaves out


def reason_in(path: str | Path) -> str:
    if Path(path).is_dir():
        file = Path(path, REASON_FILE)
        return file.read_text("utf-8") if file.is_file() else ""
    return read_remarks(path).get("left_out", "")


def check_inputs(files: Mapping[str, Any]) -> None:
    """Of a job's named inputs, looks at its models and at other systems' outputs."""
    for name, paths in files.items():
        for path in paths if ":" in name or name == "models" else ():
            if reason := reason_in(path):
                raise CannotWork(reason)


def leave_out_models(folder: str | Path, reason: object) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, REASON_FILE).write_text(str(reason), "utf-8")


def merge_notes(several: Iterable[Notes]) -> Notes:
    merged: Notes = {}
    for notes in several:
        for reason, names in notes.items():
            merged[reason] = list(dict.fromkeys([*merged.get(reason, []), *names]))
    return merged


def notes_in(tables: Iterable[str]) -> Notes:
    return merge_notes(read_remarks(path).get("notes", {}) for path in tables)
