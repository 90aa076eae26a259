"""What the lengths of summaries say about whether their scores can be compared."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any

import numpy as np

from sumlab.core.documents import Array
from sumlab.evaluation.sums import Sums

# A difference in mean length that moves ROUGE about as much as methods do.
MOST_UNEVEN = 1.2


def length_warnings(
    sums: Sums,
    comparisons: Sequence[Mapping[str, Any]],
    measure: str,
    budgets: Mapping[str, int],
) -> Iterator[str]:
    """`measure` is the one that counts words, and `budgets` are in words, by system."""
    lengths: dict[str, Array] = {}  # (seeds, documents)
    for figure, by_seed in sums.items():
        if (figure.measure, figure.reference, figure.profile) == (measure, "human", "corrected"):
            lengths[figure.system] = np.array([r.figures(r.sums)[:, 0] for r in by_seed.values()])
    empty = {name: found == 0 for name, found in lengths.items() if name in budgets}
    too_long = {name: found > budgets[name] for name, found in lengths.items() if name in budgets}
    for what, marks in (("empty", empty), ("over the budget", too_long)):
        counts = {name: int(marked.any(axis=0).sum()) for name, marked in marks.items()}
        listed = [
            f"{count} of {marks[name].shape[1]} by {name}"
            for name, count in counts.items()
            if count
        ]
        if listed:
            yield f"Some summaries are {what}: {_few(listed)}."
    means = {name: found.mean() for name, found in lengths.items()}
    pairs = {
        (row["system"], row["baseline"]) for row in comparisons if row["task"] == "summarization"
    }
    uneven = [
        pair
        for pair in sorted(pairs)
        if set(pair) <= means.keys() and _are_uneven(means[pair[0]], means[pair[1]])
    ]
    if uneven:
        usual = median(means.values())
        names = sorted(
            {name for pair in uneven for name in pair}, key=lambda n: (-abs(means[n] - usual), n)
        )
        odd = [name for name in names if abs(means[name] - usual) > usual * (MOST_UNEVEN - 1) / 2]
        listed_odd = _few([f"{name} writes {means[name]:.0f}" for name in odd or names])
        yield (
            f"Lengths differ, so a difference in score may be one of length. The median system "
            f"writes {usual:.0f} words, but {listed_odd}."
        )


def _are_uneven(one: float, other: float) -> bool:
    return max(one, other) > MOST_UNEVEN * min(one, other)


def _few(items: Sequence[str], most: int = 6) -> str:
    rest = f" and {len(items) - most} more systems" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
