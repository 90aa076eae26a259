"""Which documents a figure is over, where some systems have none for some documents.

A metric may fail on a summary, and a rater may skip one. Those gaps are seldom random, so systems
are compared on the documents that all of them have. Where that leaves too few, each system keeps
its own documents, and is neither ranked nor tested.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from sumlab.core.counts import RATED
from sumlab.core.tallies import Figure, field_of, joined
from sumlab.evaluation.sums import Sums

Documents = frozenset[str]


class Coverage(NamedTuple):
    """How many documents a comparison could use, out of how many."""

    shared: int
    total: int

    @property
    def is_enough(self) -> bool:
        """Whether at most a tenth of the documents is lost."""
        return 10 * self.shared >= 9 * self.total

    @property
    def signature(self) -> str:
        return f"shared:{self.shared}/{self.total}" if self.shared < self.total else ""


def coverage_in(signature: str) -> Coverage | None:
    """None for a figure that lacks no document."""
    field = field_of(signature, "shared")
    return Coverage(*map(int, field.split("/"))) if field else None


def can_be_ranked(signature: str) -> bool:
    coverage = coverage_in(signature)
    return coverage is None or coverage.is_enough


def common(documents: Collection[Collection[str]]) -> Documents:
    first, *others = documents
    return frozenset(first).intersection(*others)


def on_shared_documents(sums: Sums, tested_with: Mapping[str, str] = {}) -> Sums:
    """The figures on the documents that count, with their coverage in their signatures.

    `tested_with` names, for a protocol, another one whose systems it is compared with.
    """
    tables: dict[tuple[str, ...], list[Figure]] = {}
    for figure in sums:
        # The shared task's scorer skips a paper that a run lacks, and its profile does the same.
        if figure.task == "summarization" and figure.profile != "official":
            protocol = tested_with.get(figure.protocol, figure.protocol)
            key = figure.split, protocol, figure.reference, figure.profile
            tables.setdefault(key, []).append(figure)
    changes = {
        figure: (documents, coverage)
        for table in tables.values()
        for figure, documents, coverage in _changes(sums, table)
    }
    if not changes:
        return sums
    restricted = Sums(sums.scratch)
    for figure, by_seed in sums.items():
        if figure in changes:
            documents, coverage = changes[figure]
            figure = figure._replace(signature=joined(figure.signature, coverage.signature))
            by_seed = {seed: run.on(documents) for seed, run in by_seed.items() if documents}
        for seed, run in by_seed.items():
            restricted.add(figure, seed, run)
    return restricted


def _changes(sums: Sums, table: Sequence[Figure]) -> Iterator[tuple[Figure, Documents, Coverage]]:
    """The figures of one table that are not simply over all of its documents."""
    columns: dict[tuple[str, str], list[Figure]] = {}
    # What the metrics were given: each system's documents, and its seeds.
    summarized: dict[str, set[tuple[str, ...]]] = {}
    seeds: dict[str, set[int]] = {}
    for figure in table:
        columns.setdefault((figure.measure, figure.aggregation), []).append(figure)
        if not figure.measure.startswith(RATED):
            by_seed = sums.documents(figure)
            summarized.setdefault(figure.system, set()).update(by_seed.values())
            seeds.setdefault(figure.system, set()).update(by_seed)
    sizes = {system: _count(lists) for system, lists in summarized.items()}
    total = _count(set().union(*summarized.values()))
    for (measure, _), figures in columns.items():
        if measure.startswith(RATED):
            # People rate a sample of the documents, and only the first seed's summaries.
            rated = {figure: set(sums.documents(figure).values()) for figure in figures}
            yield from _share(rated, _count(set().union(*rated.values())))
            continue
        scored = {}
        for figure in figures:
            by_seed = sums.documents(figure)
            scored[figure] = {by_seed.get(seed, ()) for seed in seeds[figure.system]}
        # A system that was run on only part of the documents does not hold back the others.
        for figure in figures:
            if not Coverage(sizes[figure.system], total).is_enough:
                yield from _share({figure: scored.pop(figure)}, total)
        yield from _share(scored, total)


def _count(lists: Collection[Collection[str]]) -> int:
    return len(next(iter(lists))) if len(lists) == 1 else len(set().union(*lists))


def _share(
    scored: Mapping[Figure, set[tuple[str, ...]]], total: int
) -> Iterator[tuple[Figure, Documents, Coverage]]:
    """Each figure comes with its seeds' lists of documents. One that has none is dropped."""
    if all(len(documents) == total for lists in scored.values() for documents in lists):
        return
    own = {figure: common(lists) for figure, lists in scored.items()}
    shared = common([documents for documents in own.values() if documents] or [()])
    coverage = Coverage(len(shared), total)
    for figure, documents in own.items():
        yield figure, shared if documents and coverage.is_enough else documents, coverage
