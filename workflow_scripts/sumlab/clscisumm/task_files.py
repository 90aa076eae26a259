"""Finding the files of a shared-task run or gold folder, whatever their letter case."""

import re
from pathlib import Path
from typing import NamedTuple

STOP_LIST = "2018-evaluation-script/program/rouge/data/smart_common_words.txt"
SUMMARY_KINDS = ("abstract", "community", "human")


class GoldFile(NamedTuple):
    paper: str
    annotator: str
    kind: str  # of a summary; empty for Task 1
    path: Path


def subfolder(folder: Path, name: str) -> Path | None:
    children = sorted(folder.iterdir()) if folder.is_dir() else []
    return next((c for c in children if c.name.lower() == name.lower() and c.is_dir()), None)


def files_in(folder: Path, name: str) -> list[Path]:
    """The files of a subfolder, without hidden ones and editors' backups."""
    found = subfolder(folder, name)
    return [
        path
        for path in (sorted(found.iterdir()) if found else [])
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith("~")
    ]


def gold_files(folder: Path, task: str) -> list[GoldFile]:
    """Names are like `A00-2018_sweta.csv`, `A00-2018_sweta.human.txt` and `A00-2018.abstract`."""
    found = []
    for path in files_in(folder, task):
        stem, *suffixes = path.name.split(".")
        paper, _, annotator = stem.partition("_")
        kind = next((s.lower() for s in suffixes if s.lower() in SUMMARY_KINDS), "")
        if kind if task == "Task2" else path.suffix.lower() == ".csv":
            found.append(GoldFile(paper, annotator, kind, path))
    return found


def run_files(folder: Path, task: str, paper: str) -> list[Path]:
    """A paper's files in a run, with names like `A00-2018.csv` or `a00-2018.system.txt`."""
    name = re.compile(rf"{re.escape(paper)}($|[._ ])", re.IGNORECASE)
    return [path for path in files_in(folder, task) if name.match(path.name)]


def find_stop_list(start: Path) -> Path | None:
    start = start.resolve()
    return next((f / STOP_LIST for f in (start, *start.parents) if (f / STOP_LIST).is_file()), None)
