"""A stage that cannot work writes its outputs empty, with the reason. So do those after it."""

from collections.abc import Iterable
from pathlib import Path

from sumlab.core.errors import CannotWork
from sumlab.tables.parquet import read_remarks

# A folder of models holds this file in their place.
REASON_FILE = "left-out.txt"
Notes = dict[str, list[str]]  # for each reason, what it leaves out


def reason_in(path: str | Path) -> str:
    if Path(path).is_dir():
        files = sorted(Path(path).rglob(REASON_FILE))
        return files[0].read_text("utf-8") if files else ""
    return read_remarks(path).get("left_out", "")


def check_not_left_out(paths: Iterable[str | Path]) -> None:
    for reason in filter(None, map(reason_in, paths)):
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
