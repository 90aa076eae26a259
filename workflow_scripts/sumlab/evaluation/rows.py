"""From sums by document to scores with intervals, and to paired tests."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np

from sumlab.core.counts import Count, Measure, measure_named
from sumlab.core.documents import Array
from sumlab.core.tallies import Figure, SystemRun, joined
from sumlab.evaluation.coverage import can_be_ranked, common
from sumlab.evaluation.grids import FoldedGrid
from sumlab.evaluation.sums import Sums, collect
from sumlab.statistics import resampling
from sumlab.statistics.formulas import Statistic

# A single document has too few facets for a macro average.
BY_DOCUMENT = ("summarization", "linking")


def score_rows(sums: Sums, resamples: int, context: str = "") -> Iterator[dict[str, Any]]:
    for figure, by_seed in sums.items():
        first = next(iter(by_seed.values()))
        units = len(first.by_group())
        signature = joined(
            f"profile:{figure.profile}|agg:{figure.aggregation}",
            figure.reference and f"reference:{figure.reference}",
            figure.signature,
            f"boot:{resamples}#{resampling.SEED}",
            f"groups:{units}" if units < len(first.documents) else "",
            context,
        )
        for seed, runs in _each_seed_and_all(by_seed).items():
            whose = {"seed": seed, "n": len(runs[0].documents), "signature": signature}
            columns = runs[0].metrics, resampling.value(runs).tolist()
            lows, highs = resampling.interval(runs, resamples).tolist()
            for metric, value, low, high in zip(*columns, lows, highs, strict=True):
                found = {"metric": metric, "value": value} | _interval(low, high, units)
                yield figure._asdict() | whose | found


def values_of(counts: Iterable[Count]) -> dict[str, float]:
    """Each metric's value alone, for one system's counts against one kind of reference."""
    sums = collect(SystemRun("", "", "", "").tallies(counts), {})
    runs = (run for by_seed in sums.values() for run in by_seed.values())
    return {
        metric: value
        for run in runs
        for metric, value in zip(run.metrics, resampling.value([run]).tolist(), strict=True)
    }


def _interval(low: float, high: float, units: int) -> dict[str, float | None]:
    """It is undefined where there are too few documents, or groups of them."""
    is_defined = units >= resampling.FEWEST_UNITS
    return {"ci_low": low if is_defined else None, "ci_high": high if is_defined else None}


def document_columns(sums: Sums) -> Iterator[tuple[dict[str, Any], Sequence[str], Array]]:
    """Each document's own figure on each measure: whose the column is, its ids and its values."""
    names = ("task", "protocol", "reference", "profile", "system")
    columns = sorted(
        ([getattr(figure, name) for name in names], metric, number, figure)
        for figure, by_seed in sums.items()
        if figure.task in BY_DOCUMENT
        for number, metric in enumerate(next(iter(by_seed.values())).metrics)
    )
    for key, metric, number, figure in columns:
        for seed, runs in _each_seed_and_all(sums[figure]).items():
            (runs,) = _on_common_documents(runs)
            values = np.mean([run.figures(run.sums)[:, number] for run in runs], axis=0)
            whose = dict(zip(names, key, strict=True)) | {"metric": metric, "seed": seed}
            if runs[0].documents:
                yield whose, runs[0].documents, values


def _each_seed_and_all(by_seed: Mapping[int, Statistic]) -> dict[int | None, list[Statistic]]:
    """Several seeds each stand alone. No seed stands for all of them."""
    groups: dict[int | None, list[Statistic]] = {}
    if len(by_seed) > 1:
        groups |= {seed: [run] for seed, run in by_seed.items()}
    return groups | {None: list(by_seed.values())}


def comparison_rows(
    sums: Sums,
    tests: Sequence[Sequence[str]],
    measures: Mapping[str, Sequence[Measure]],
    resamples: int,
    folds: Sequence[FoldedGrid] = (),
    tested_with: Mapping[str, str] = {},
) -> Iterator[dict[str, Any]]:
    """Holm's correction runs over the systems compared with one baseline on one metric.

    A folded grid adds only its chosen member to the others' correction. A figure that cannot be
    ranked is not tested.
    """
    groups: dict[Figure, dict[str, Figure]] = {}
    for figure in (each for each in sums if can_be_ranked(each.signature)):
        protocol = tested_with.get(figure.protocol, figure.protocol)
        key = figure._replace(system="", signature="", protocol=protocol)
        groups.setdefault(key, {})[figure.system] = figure
    patterns: dict[tuple[str, str], list[str]] = {}
    for task, baseline, pattern in tests:
        patterns.setdefault((task, baseline), []).append(pattern)
    for key, members in groups.items():
        for (task, baseline), wanted in patterns.items():
            if task == key.task and baseline in members:
                others = [
                    figure
                    for name, figure in members.items()
                    if name != baseline and any(fnmatchcase(name, pattern) for pattern in wanted)
                ]
                tested = _paired_tests(sums, members[baseline], others, measures[task], resamples)
                folded = _folded_away(folds, task, baseline)
                for rows in tested.values():
                    yield from _with_holm(rows, folded, resamples)


def _folded_away(folds: Sequence[FoldedGrid], task: str, baseline: str) -> set[str]:
    """Tests against a member of a grid are about the grid itself, so all of it counts there."""
    apart = (f for f in folds if f.task == task and baseline not in (f.chosen, *f.others))
    return {name for fold in apart for name in fold.others}


def _with_holm(
    rows: list[dict[str, Any]], folded: set[str], resamples: int
) -> Iterator[dict[str, Any]]:
    """Whoever looks at a folded variant has picked it from all the systems."""
    corrected: dict[str, dict[str, Any]] = {}
    for family in (rows, [row for row in rows if row["system"] not in folded]):
        adjusted = resampling.holm([row["p"] for row in family])
        standing = sum(p >= resampling.ALPHA for p in adjusted)
        for row, p in zip(family, adjusted, strict=True):
            # Holm's correction shares the level among the tests that are not yet significant.
            level = resampling.ALPHA / (standing + (p < resampling.ALPHA))
            smallest = resampling.detectable(row["standard_error"], row["units"], level, resamples)
            corrected[row["system"]] = {"p_holm": p, "detectable": smallest}
    return (row | corrected[row["system"]] for row in rows)


def _paired_tests(
    sums: Sums,
    baseline: Figure,
    others: Sequence[Figure],
    measures: Sequence[Measure],
    resamples: int,
) -> dict[str, list[dict[str, Any]]]:
    """By metric."""
    theirs = list(sums[baseline].values())
    tested: dict[str, list[dict[str, Any]]] = {
        metric: [] for metric in theirs[0].metrics if measure_named(metric, measures).tested
    }
    for figure in others if tested else ():
        ours, base = _on_common_documents(list(sums[figure].values()), theirs)
        if not ours[0].documents:
            continue
        for metric, result in zip(
            ours[0].metrics, resampling.compare(ours, base, resamples), strict=True
        ):
            if measure_named(metric, measures).lower_is_better:
                result = result._replace(wins=result.losses, losses=result.wins)
            if metric in tested:
                row = figure._asdict() | result._asdict()
                row |= _interval(result.ci_low, result.ci_high, result.units)
                tested[metric].append(row | {"metric": metric, "baseline": baseline.system})
    return tested


def _on_common_documents(*systems: list[Statistic]) -> list[list[Statistic]]:
    """The official profile skips a paper that a run lacks, and a metric may fail on one seed."""
    lists = {run.documents for runs in systems for run in runs}
    if len(lists) == 1:
        return list(systems)
    documents = common(lists)
    return [[run.on(documents) for run in runs] for runs in systems]
