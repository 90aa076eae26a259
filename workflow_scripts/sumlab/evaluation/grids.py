"""A large grid of variants counts as one system: the member that is best on dev documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sumlab.core.counts import Measure, Row
from sumlab.evaluation.coverage import can_be_ranked
from sumlab.evaluation.protocols import BY_STRICTNESS


class FoldedGrid(NamedTuple):
    task: str
    chosen: str
    others: frozenset[str]


def fold_grids(
    grids: Iterable[Sequence[Any]], scores: Sequence[Row], measures: Mapping[str, Sequence[Measure]]
) -> Iterator[FoldedGrid]:
    """Each grid is a task and its members' names. It is folded within each protocol."""
    for task, members in grids:
        objective = measures[task][0]
        by_protocol: dict[str, dict[str, float]] = {}
        for row in scores:
            if row["system"] in members and _is_dev_score(row, task, objective):
                merit = -row["value"] if objective.lower_is_better else row["value"]
                by_protocol.setdefault(row["protocol"], {})[row["system"]] = merit
        for merits in by_protocol.values():
            chosen = max(sorted(merits), key=merits.__getitem__)  # a tie goes by name, as in tables
            yield FoldedGrid(task, chosen, frozenset(merits) - {chosen})


def _is_dev_score(row: Row, task: str, objective: Measure) -> bool:
    return (
        (row["task"], row["split"], row["metric"]) == (task, "dev", objective.name)
        and (row["profile"], row["seed"]) == ("corrected", None)
        and row["reference"] in ("", "human")
        and row["protocol"] in BY_STRICTNESS
        and can_be_ranked(row["signature"])
    )
