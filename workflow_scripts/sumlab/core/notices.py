"""What happened to some of a system's summaries. Each kind becomes one warning."""

from collections.abc import Iterable
from typing import NamedTuple

MOST_NAMED = 6


class Notice(NamedTuple):
    kind: str  # the end of a sentence about summaries, such as "are empty"
    system: str
    summaries: int  # how many it is true of
    total: int
    harmless_share: float = 0  # up to this share of the total, it deserves no warning


def summed(notices: Iterable[Notice]) -> list[Notice]:
    """One for each kind and system, over all batches, seeds and shards."""
    found: dict[tuple[str, str], Notice] = {}
    for notice in notices:
        if before := found.get((notice.kind, notice.system)):
            summaries, total = before.summaries + notice.summaries, before.total + notice.total
            notice = notice._replace(summaries=summaries, total=total)
        found[notice.kind, notice.system] = notice
    return list(found.values())


def warnings_by_kind(notices: Iterable[Notice]) -> dict[str, str]:
    by_kind: dict[str, list[Notice]] = {}
    for notice in summed(notices):
        if notice.summaries > notice.harmless_share * notice.total:
            by_kind.setdefault(notice.kind, []).append(notice)
    return {kind: _worded(*same_kind) for kind, same_kind in by_kind.items()}


def _worded(first: Notice, *others: Notice) -> str:
    """As in `3 of 20 summaries by a are empty. The same is true of 2 of 20 by b.`"""
    text = f"{first.summaries:d} of {first.total} summaries by {first.system} {first.kind}."
    counts = [f"{each.summaries:d} of {each.total} by {each.system}" for each in others]
    if counts[MOST_NAMED:]:
        counts[MOST_NAMED:] = [f"some by {len(counts) - MOST_NAMED} more systems"]
    return f"{text} The same is true of {', '.join(counts)}." if others else text
