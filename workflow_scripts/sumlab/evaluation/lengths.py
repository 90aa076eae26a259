"""What the lengths of summaries say about whether their scores can be compared."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

import numpy as np

from sumlab.core.counts import Row
from sumlab.core.documents import Array
from sumlab.core.notices import MOST_NAMED, Notice
from sumlab.evaluation.sums import Sums
from sumlab.metrics.words import LENGTH

# A difference in mean length that moves ROUGE about as much as methods do.
MOST_UNEVEN = 1.2
Lengths = Mapping[str, Array]  # by system, as (seeds, documents)


def lengths_in(sums: Sums) -> Lengths:
    wanted = LENGTH.name, "human", "corrected"
    return {
        figure.system: np.array([run.figures(run.sums)[:, 0] for run in sums[figure].values()])
        for figure in sums
        if (figure.measure, figure.reference, figure.profile) == wanted
    }


def length_notices(lengths: Lengths, budgets: Mapping[str, int]) -> Iterator[Notice]:
    """Of the systems that have a budget in words. A document counts once, whatever its seeds."""
    for system in filter(budgets.__contains__, lengths):
        own = lengths[system]
        for kind, marked in (
            ("are empty", own == 0),
            ("are over the budget", own > budgets[system]),
        ):
            yield Notice(kind, system, int(marked.any(axis=0).sum()), own.shape[1])


def uneven_lengths(lengths: Lengths, tests: Sequence[Row]) -> str:
    """A warning, where a system is tested against one that writes much more or less."""
    means = {system: own.mean() for system, own in lengths.items()}
    pairs = {(row["system"], row["baseline"]) for row in tests if row["task"] == "summarization"}
    uneven = {
        system
        for pair in pairs
        if set(pair) <= means.keys() and _are_uneven(means[pair[0]], means[pair[1]])
        for system in pair
    }
    if not uneven:
        return ""
    usual = median(means.values())
    names = sorted(uneven, key=lambda name: (-abs(means[name] - usual), name))
    odd = [name for name in names if abs(means[name] - usual) > usual * (MOST_UNEVEN - 1) / 2]
    facts = [f"{name} writes {means[name]:.0f}" for name in odd or names]
    rest = f" and {len(facts) - MOST_NAMED} more systems" if facts[MOST_NAMED:] else ""
    return (
        "Lengths differ, so a difference in score may be one of length. The median system "
        f"writes {usual:.0f} words, but {', '.join(facts[:MOST_NAMED])}{rest}."
    )


def _are_uneven(one: float, other: float) -> bool:
    return max(one, other) > MOST_UNEVEN * min(one, other)
