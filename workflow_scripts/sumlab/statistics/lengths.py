"""What the lengths of summaries say about whether their scores can be compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from sumlab.core.documents import Array
from sumlab.statistics.tallies import Collected

# A difference in mean length that moves ROUGE about as much as methods do.
MOST_UNEVEN = 1.2


def length_warnings(
    collected: Collected,
    comparisons: Sequence[Mapping[str, Any]],
    measure: str,
    budgets: Mapping[str, int],
) -> Iterator[str]:
    """`measure` is the one that counts words, and `budgets` are in words, by system."""
    lengths: dict[str, Array] = {}  # (seeds, documents)
    for figure, by_seed in collected.items():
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
    tested: dict[str, dict[str, None]] = {}
    for row in comparisons:
        if row["task"] == "summarization" and {row["system"], row["baseline"]} <= lengths.keys():
            tested.setdefault(row["baseline"], {})[row["system"]] = None
    for baseline, systems in tested.items():
        theirs = lengths[baseline].mean()
        means = {name: lengths[name].mean() for name in systems}
        uneven = [
            f"{name} {mean:.0f}"
            for name, mean in means.items()
            if max(mean, theirs) > MOST_UNEVEN * min(mean, theirs)
        ]
        if uneven:
            yield (
                f"The baseline {baseline} averages {theirs:.0f} words, but {_few(uneven)}. "
                "A difference in score may be one of length."
            )


def _few(items: Sequence[str], most: int = 6) -> str:
    rest = f" and {len(items) - most} more systems" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
