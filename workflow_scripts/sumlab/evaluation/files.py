"""Scoring and testing files of summaries, without a study."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from sumlab.core.documents import Case, Listing
from sumlab.core.errors import InputError
from sumlab.formats.aligned import aligned_lines
from sumlab.formats.markers import without_markers
from sumlab.formats.outputs import has_ids, read_outputs
from sumlab.formats.records import read_records, texts
from sumlab.metrics.words import LENGTH
from sumlab.statistics import resampling
from sumlab.statistics.measures import Statistic, statistic
from sumlab.text.language import length
from sumlab.text.rouge import Rouge

RESAMPLES = 1000
GOLD_COLUMNS = re.compile(r"(references?|summary|summaries|target|highlights) ?\d*")
Gold = Mapping[str, list[str]]  # each document's references, by id


def read_gold(paths: Sequence[Path]) -> Gold:
    """Line-aligned files, one for each reference, or one table with an id and references."""
    if not any(map(has_ids, paths)):
        rows = enumerate(aligned_lines(paths), 1)
        gold = {str(number): [line for line in lines if line] for number, lines in rows}
    elif len(paths) > 1:
        raise InputError(f"{paths[1]}: give one table of references, or only line-aligned files")
    else:
        gold = {}
        records = read_records(paths[0], ["reference", "references", "summary", "summaries"])
        for number, (place, record) in enumerate(records, 1):
            where, name = (
                f"{paths[0]}, {place}",
                str(record.get("id", record.get("paper id", number))),
            )
            if name in gold:
                raise InputError(f"{where}: the id '{name}' is already used")
            columns = filter(GOLD_COLUMNS.fullmatch, record)
            gold[name] = [
                text for column in columns for text in texts(record[column] or None, where)
            ]
    if not gold:
        raise InputError(f"{paths[0]}: holds no reference")
    return gold


def read_cases(system: Path, gold: Gold) -> list[Case]:
    summaries = read_outputs(system, Listing(test=list(gold)))
    place = "id" if has_ids(system) else "line"
    return without_markers(
        [Case(f"{system}, {place} {name}", summaries[name], gold[name]) for name in gold]
    )


def compare_files(
    systems: Sequence[Path], gold: Gold, rouge: Rouge, average: str
) -> list[dict[str, Any]]:
    """A row for each system and measure. p is Holm's, against the first system."""
    found = {
        name: _statistics(read_cases(path, gold), list(gold), rouge, average)
        for name, path in zip(_names(systems), systems, strict=True)
    }
    first, *others = found
    p_values: dict[tuple[str, str], float] = {}
    for column in range(len(rouge.metrics)) if others else ():
        base = found[first][column]
        tests = [resampling.compare([found[name][column]], [base], RESAMPLES) for name in others]
        for metric, results in zip(base.metrics, zip(*tests, strict=True), strict=True):
            adjusted = resampling.holm([result.p for result in results])
            p_values |= {(name, metric): p for name, p in zip(others, adjusted, strict=True)}
    rows = []
    for name, statistics in found.items():
        for run in statistics:
            figures = (
                resampling.value([run]).tolist(),
                *resampling.interval([run], RESAMPLES).tolist(),
            )
            for metric, value, low, high in zip(run.metrics, *figures, strict=True):
                row = {"system": name, "metric": metric, "value": value, "ci_low": low}
                rows.append(row | {"ci_high": high, "p": p_values.get((name, metric))})
    return rows


def _statistics(cases: list[Case], ids: list[str], rouge: Rouge, average: str) -> list[Statistic]:
    """One for each of ROUGE's metrics, and then the length."""
    counts, aggregation = rouge.counts(cases), "pooled" if average == "pooled" else "mean"
    lengths = np.array([[length(case.candidate), 0, 1] for case in cases], float)
    found = [statistic(m, aggregation, ids, ids, counts[:, k]) for k, m in enumerate(rouge.metrics)]
    return [*found, statistic(LENGTH.name, "ratio", ids, ids, lengths)]


def _names(systems: Sequence[Path]) -> list[str]:
    """By file name, or by path where two files share a name."""
    for names in ([path.name for path in systems], [str(path) for path in systems]):
        if len(set(names)) == len(names):
            return names
    raise InputError("a system is named twice")
