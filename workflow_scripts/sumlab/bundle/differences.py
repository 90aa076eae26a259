"""Where a bundle's figures and tables differ from those that were computed again."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from math import isclose, isnan
from typing import Any

from sumlab.bundle.archive import Files
from sumlab.bundle.setup import Setup
from sumlab.core.counts import Row
from sumlab.evaluation.comparison import SCOPE
from sumlab.report.leaderboards import TASKS
from sumlab.report.paper_table import paper_sheet
from sumlab.report.results import Results
from sumlab.report.sheets.latex import latex

TOLERANCE = 1e-9
KEY = (*SCOPE, "system", "seed", "baseline", "metric")
OF_A_TEST = ("difference", "p", "p_holm", "detectable", "wins", "ties", "losses")
NUMBERS = ("value", *OF_A_TEST, "ci_low", "ci_high", "n")
SETTINGS = (
    "language", "stem", "max_words", "references", "average", "sentence_breaks", "clean",
    "resamples",
)  # fmt: skip
# From a table's LaTeX as claimed and as found, the pairs of lines that differ.
LatexCheck = Callable[[str, str], Iterator[tuple[str, str]]]


def key_of(row: Row) -> tuple[Any, ...]:
    return tuple(map(row.get, KEY))


def differing_rows(corpus: str, claimed: Sequence[Row], found: Sequence[Row]) -> Iterator[str]:
    """Scores, or paired tests."""
    unclaimed = {key_of(row): row for row in found}
    for row in claimed:
        other = unclaimed.pop(key_of(row), None)
        if other is None:
            yield f"{corpus}: {name_of(row)} has nothing behind it in the bundle"
            continue
        for number in NUMBERS:
            said = row.get(number, "nothing")
            if number in other and not _agree(said, other[number]):
                figures = f"the bundle says {said}, but it is {other[number]}"
                yield f"{corpus}: {name_of(row)}, {number}: {figures}"
                break
    yield from (f"{corpus}: {name_of(row)} is missing" for row in unclaimed.values())


def differing_settings(corpus: str, config: dict[str, Any], setup: Setup) -> Iterator[str]:
    """The config that a reader sees must be the one that the figures are computed by."""
    used = dict(setup.scoring) | {"resamples": setup.resamples}
    said = config["scoring"] | {"language": config["language"]}
    for key in SETTINGS:
        if said[key] != used[key]:
            yield f"{corpus}: {key}: study.json says {said[key]}, but scoring.json {used[key]}"


def differing_tables(
    files: Files, corpora: Mapping[str, Results], differing_latex: LatexCheck
) -> Iterator[str]:
    sheets = [sheet for task in TASKS if (sheet := paper_sheet(corpora, task))]
    known = {f"tables/{sheet.name}.{kind}" for sheet in sheets for kind in ("csv", "tex")}
    for other in sorted(name for name in files.keys() - known if name.startswith("tables/")):
        yield f"{other} has no scores behind it in the bundle"
    for sheet in sheets:
        name = f"tables/{sheet.name}"
        claimed, found = (_cells(text) for text in (files[f"{name}.csv"], sheet.csv()))
        for cell in dict.fromkeys([*found, *claimed]):
            theirs, ours = (cells.get(cell, ["nothing"]) for cells in (claimed, found))
            if len(theirs) != len(ours) or not all(map(_agree, theirs, ours)):
                said = f"the bundle says {' and '.join(theirs)}, but it is {' and '.join(ours)}"
                yield f"{name}.csv: {', '.join(cell)}: {said}"
        for their_line, our_line in differing_latex(files[f"{name}.tex"], latex(sheet)):
            yield f"{name}.tex: the bundle says {their_line}, but it is {our_line}"


def differing_lines(claimed: str, found: str) -> Iterator[tuple[str, str]]:
    lines = zip_longest(claimed.splitlines(), found.splitlines(), fillvalue="nothing")
    return ((theirs, ours) for theirs, ours in lines if theirs != ours)


def _cells(text: str) -> dict[tuple[str, str], list[str]]:
    """By the row's name and the column's. There are several where a name is used twice."""
    header, *rows = filter(None, csv.reader(io.StringIO(text.removeprefix("\ufeff"))))
    cells: dict[tuple[str, str], list[str]] = {}
    for row in rows:
        for column, cell in zip(header, row, strict=False):
            cells.setdefault((row[0], column), []).append(cell)
    return cells


def _agree(first: Any, second: Any) -> bool:
    try:
        pair = float(first), float(second)
    except (TypeError, ValueError):
        return first == second
    return all(map(isnan, pair)) or isclose(*pair, rel_tol=TOLERANCE, abs_tol=TOLERANCE)


def name_of(row: Row) -> str:
    name = f"{row['metric']} of {row['system']}"
    if "baseline" in row:
        name += f" against {row['baseline']}"
    seed = "" if row.get("seed") is None else f"seed {row['seed']}"
    scope = (row["task"], row["protocol"], row["reference"], row["profile"], seed)
    return f"{name} ({', '.join(filter(None, scope))})"
