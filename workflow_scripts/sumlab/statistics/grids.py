"""A large grid of variants counts as one system: the member that is best on dev documents."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sumlab.core.counts import Measure
from sumlab.core.tables import Row
from sumlab.statistics.protocols import BY_STRICTNESS


class Fold(NamedTuple):
    task: str
    chosen: str
    others: frozenset[str]


def folds_of(
    grids: Iterable[Sequence[Any]], scores: Sequence[Row], measures: Mapping[str, Sequence[Measure]]
) -> Iterator[Fold]:
    """Each grid is a task and its members' names. One without dev scores is not folded."""
    for task, members in grids:
        objective = measures[task][0]
        values = {
            row["system"]: -row["value"] if objective.lower_is_better else row["value"]
            for row in scores
            if (row["task"], row["split"], row["metric"]) == (task, "dev", objective.name)
            and (row["profile"], row["seed"]) == ("corrected", None)
            and row["reference"] in ("", "human")
            and row["protocol"] in BY_STRICTNESS
        }
        if scored := [name for name in members if name in values]:
            chosen = max(scored, key=values.__getitem__)
            yield Fold(task, chosen, frozenset(members) - {chosen})
