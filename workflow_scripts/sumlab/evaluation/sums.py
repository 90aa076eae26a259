"""Each figure's counts, summed by document."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from sumlab.core.errors import InputError
from sumlab.core.tallies import Figure, Tally
from sumlab.evaluation.protocols import BY_STRICTNESS, strictest
from sumlab.statistics.formulas import Formula, Statistic, statistic, statistic_of_sums
from sumlab.statistics.reference_means import over_references
from sumlab.statistics.shelf import Shelf

_NONE = np.empty(0)  # in place of an array that is on a shelf


class Sums(Mapping[Figure, dict[int, Statistic]]):
    """By seed. A figure's sums are in memory only while they are used."""

    def __init__(self, scratch: Path | None = None) -> None:
        self.scratch, self._shelf = scratch, Shelf(scratch)
        self._runs: dict[Figure, dict[int, tuple[Statistic, Any]]] = {}

    def add(self, figure: Figure, seed: int, run: Statistic) -> None:
        self._runs.setdefault(figure, {})[seed] = (
            run._replace(sums=_NONE),
            self._shelf.put(run.sums),
        )

    def documents(self, figure: Figure) -> dict[int, tuple[str, ...]]:
        """By seed. This does not load the sums."""
        return {seed: run.documents for seed, (run, _) in self._runs[figure].items()}

    def __getitem__(self, figure: Figure) -> dict[int, Statistic]:
        runs = self._runs[figure].items()
        return {seed: run._replace(sums=self._shelf.get(sums)) for seed, (run, sums) in runs}

    def __iter__(self) -> Iterator[Figure]:
        return iter(self._runs)

    def __len__(self) -> int:
        return len(self._runs)


def collect(
    tallies: Iterable[Tally],
    formulas: Mapping[str, Formula],
    groups: Mapping[str, str] = {},
    scratch: Path | None = None,
) -> Sums:
    """Each figure's sums by document, for each seed. `formulas` are by the metric's name."""
    shelf, by_figure = Shelf(scratch), Sums(scratch)
    shelved = [(tally._replace(counts=_NONE), shelf.put(tally.counts)) for tally in tallies]
    pieces: dict[Figure, dict[int, list[Any]]] = {}
    for tally, (_, counts) in zip(
        _under_one_protocol([t for t, _ in shelved]), shelved, strict=True
    ):
        pieces.setdefault(tally.figure, {}).setdefault(tally.seed, []).append((tally, counts))
    for figure, by_seed in pieces.items():
        for seed in sorted(by_seed):
            own = [tally._replace(counts=shelf.get(counts)) for tally, counts in by_seed[seed]]
            by_figure.add(figure, seed, _summed(own, formulas)._replace(groups=groups))
    _refuse_two_of_a_name(by_figure)
    return by_figure


def _summed(tallies: list[Tally], formulas: Mapping[str, Formula]) -> Statistic:
    figure = tallies[0].figure
    ids = list(chain.from_iterable(tally.document_ids for tally in tallies))
    items = list(chain.from_iterable(tally.items for tally in tallies))
    counts = np.vstack([tally.counts for tally in tallies])
    if figure.aggregation == "sums":
        return statistic_of_sums(over_references(formulas[figure.measure]), ids, items, counts)
    return statistic(figure.measure, figure.aggregation, ids, items, counts)


def _under_one_protocol(tallies: list[Tally]) -> Iterator[Tally]:
    """A system that read more on some shards than on others is judged by the most that it read."""
    protocols: dict[tuple[str, str, str], set[str]] = {}
    for figure, *_ in tallies:
        if figure.protocol in BY_STRICTNESS:
            key = figure.task, figure.system, figure.profile
            protocols.setdefault(key, set()).add(figure.protocol)
    for tally in tallies:
        figure = tally.figure
        if figure.protocol in BY_STRICTNESS:
            protocol = strictest(protocols[figure.task, figure.system, figure.profile])
            tally = tally._replace(figure=figure._replace(protocol=protocol))
        yield tally


def _refuse_two_of_a_name(by_figure: Sums) -> None:
    """A metric may give more than it declares, so this shows only once it has counted."""
    seen: set[Figure] = set()
    for figure, by_seed in by_figure.items():
        for name in next(iter(by_seed.values())).metrics:
            named = figure._replace(measure=name, aggregation="", signature="")
            if named in seen:
                raise InputError(
                    f"two metrics give a figure named '{name}'; rename it in your own metric"
                )
            seen.add(named)
