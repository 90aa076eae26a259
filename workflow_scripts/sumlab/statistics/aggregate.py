"""From tables of counts to scores with intervals, and to paired tests."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from sumlab.core.counts import Measure, measure_named
from sumlab.core.documents import Array
from sumlab.statistics import resampling
from sumlab.statistics.grids import Fold
from sumlab.statistics.measures import Formula, Statistic, statistic, statistic_of_sums
from sumlab.statistics.protocols import BY_STRICTNESS, TESTED_WITH, strictest

# A single document has too few facets for a macro average.
BY_DOCUMENT = ("summarization", "linking")


class Figure(NamedTuple):
    task: str
    split: str
    protocol: str
    reference: str
    system: str
    profile: str
    measure: str
    aggregation: str
    signature: str


class Piece(NamedTuple):
    """One figure's counts on one shard."""

    document_ids: tuple[str, ...]
    items: tuple[str, ...]
    counts: list[Array]  # the columns of hits, predicted and gold, still in Arrow's memory


Pieces = dict[tuple[Figure, int], list[Piece]]  # by figure and seed
Collected = dict[Figure, dict[int, Statistic]]


def collect(tables: Iterable[pa.Table], formulas: Mapping[str, Formula]) -> Collected:
    """Each figure's sums by document, for each seed. `formulas` are by the metric's name."""
    pieces: Pieces = {}
    for table in tables:
        for key, piece in _pieces_of(table):
            pieces.setdefault(key, []).append(piece)
    collected: Collected = {}
    pieces = _under_one_protocol(pieces)
    for figure, seed in sorted(pieces):
        ids, items, counts = zip(*pieces.pop((figure, seed)), strict=True)
        rows = list(chain(*ids)), list(chain(*items)), np.vstack([*map(np.column_stack, counts)])
        if figure.aggregation == "sums":
            found = statistic_of_sums(formulas[figure.measure], *rows)
        else:
            found = statistic(figure.measure, figure.aggregation, *rows)
        collected.setdefault(figure, {})[seed] = found
    # The pieces were as large as the sums, and resampling needs that much again.
    pa.default_memory_pool().release_unused()
    return collected


def _pieces_of(table: pa.Table) -> Iterator[tuple[tuple[Figure, int], Piece]]:
    keys, values = [*Figure._fields, "seed"], ["document_id", "item", "hits", "predicted", "gold"]
    groups = table.group_by(keys, use_threads=False).aggregate([(v, "list") for v in values])
    # Most figures have the same ids and items. A list for each would outweigh the counts.
    shared: dict[tuple[str, ...], tuple[str, ...]] = {}
    for row, key in enumerate(groups.select(keys).to_pylist()):
        columns = [groups[f"{name}_list"][row].values for name in values]
        texts = (tuple(column.to_pylist()) for column in columns[:2])
        ids, items = (shared.setdefault(each, each) for each in texts)
        counts = [column.to_numpy() for column in columns[2:]]
        seed = key.pop("seed")
        yield (Figure(**key), seed), Piece(ids, items, counts)


def _under_one_protocol(pieces: Pieces) -> Pieces:
    """A system that read more on some shards than on others is judged by the most that it read."""
    protocols: dict[tuple[str, str, str], set[str]] = {}
    for figure, _ in pieces:
        if figure.protocol in BY_STRICTNESS:
            key = figure.task, figure.system, figure.profile
            protocols.setdefault(key, set()).add(figure.protocol)
    merged: Pieces = {}
    for (figure, seed), parts in pieces.items():
        if figure.protocol in BY_STRICTNESS:
            key = figure.task, figure.system, figure.profile
            figure = figure._replace(protocol=strictest(protocols[key]))
        merged.setdefault((figure, seed), []).extend(parts)
    return merged


def score_rows(collected: Collected, resamples: int, context: str = "") -> Iterator[dict[str, Any]]:
    for figure, by_seed in collected.items():
        groups: dict[int | None, list[Statistic]] = {None: list(by_seed.values())}
        if len(by_seed) > 1:
            groups |= {seed: [run] for seed, run in by_seed.items()}
        signature = (
            f"profile:{figure.profile}|agg:{figure.aggregation}|{figure.signature}"
            f"|boot:{resamples}#{resampling.SEED}|{context}"
        )
        for seed, runs in groups.items():
            columns = (
                runs[0].metrics,
                resampling.value(runs),
                *resampling.interval(runs, resamples),
            )
            for metric, value, low, high in zip(*columns, strict=True):
                yield figure._asdict() | {
                    "seed": seed,
                    "metric": metric,
                    "value": value,
                    "ci_low": low,
                    "ci_high": high,
                    "n": len(runs[0].documents),
                    "signature": signature,
                }


def document_rows(
    collected: Collected, measures: Mapping[str, Sequence[Measure]]
) -> Iterator[dict[str, Any]]:
    """Each document's own figure for its task's objective, as the mean over seeds."""
    for figure, by_seed in collected.items():
        runs, objective = list(by_seed.values()), measures[figure.task][0].name
        is_main = figure.profile == "corrected" and figure.reference in ("", "human")
        if is_main and figure.task in BY_DOCUMENT and objective in runs[0].metrics:
            column = runs[0].metrics.index(objective)
            values = np.mean([run.figures(run.sums)[:, column] for run in runs], axis=0)
            whose = figure._asdict() | {"metric": objective}
            for name, value in zip(runs[0].documents, values.tolist(), strict=True):
                yield whose | {"document_id": name, "value": value}


def comparison_rows(
    collected: Collected,
    tests: Sequence[Sequence[str]],
    measures: Mapping[str, Sequence[Measure]],
    resamples: int,
    folds: Sequence[Fold] = (),
) -> Iterator[dict[str, Any]]:
    """Holm's correction runs over the systems compared with one baseline on one metric.

    A folded grid adds only its chosen member to the others' correction.
    """
    groups: dict[Figure, dict[str, Figure]] = {}
    for figure in collected:
        protocol = TESTED_WITH.get(figure.protocol, figure.protocol)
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
                tested = _against(collected, members[baseline], others, measures[task], resamples)
                folded = _folded(folds, task, baseline)
                for rows in tested.values():
                    yield from _with_holm(rows, folded)


def _folded(folds: Sequence[Fold], task: str, baseline: str) -> set[str]:
    """Tests against a member of a grid are about the grid itself, so all of it counts there."""
    apart = (f for f in folds if f.task == task and baseline not in (f.chosen, *f.others))
    return {name for fold in apart for name in fold.others}


def _with_holm(rows: list[dict[str, Any]], folded: set[str]) -> Iterator[dict[str, Any]]:
    """Whoever looks at a folded variant has picked it from all the systems."""
    corrected: dict[str, float] = {}
    for family in (rows, [row for row in rows if row["system"] not in folded]):
        names = [row["system"] for row in family]
        corrected |= zip(names, resampling.holm([row["p"] for row in family]), strict=True)
    return (row | {"p_holm": corrected[row["system"]]} for row in rows)


def _against(
    collected: Collected,
    baseline: Figure,
    others: Sequence[Figure],
    measures: Sequence[Measure],
    resamples: int,
) -> dict[str, list[dict[str, Any]]]:
    """By metric."""
    theirs = list(collected[baseline].values())
    tested: dict[str, list[dict[str, Any]]] = {
        metric: [] for metric in theirs[0].metrics if measure_named(metric, measures).tested
    }
    for figure in others if tested else ():
        ours, base = _on_shared_documents(list(collected[figure].values()), theirs)
        if not ours[0].documents:
            continue
        for metric, result in zip(
            ours[0].metrics, resampling.compare(ours, base, resamples), strict=True
        ):
            if measure_named(metric, measures).lower_is_better:
                result = result._replace(wins=result.losses, losses=result.wins)
            if metric in tested:
                row = figure._asdict() | result._asdict()
                tested[metric].append(row | {"metric": metric, "baseline": baseline.system})
    return tested


def _on_shared_documents(*systems: list[Statistic]) -> list[list[Statistic]]:
    """The official profile skips a paper that a run lacks."""
    if len({run.documents for runs in systems for run in runs}) == 1:
        return list(systems)
    shared = tuple(sorted(set.intersection(*(set(runs[0].documents) for runs in systems))))
    return [
        [
            run
            if run.documents == shared
            else run._replace(documents=shared, sums=run.sums[np.isin(run.documents, shared)])
            for run in runs
        ]
        for runs in systems
    ]
