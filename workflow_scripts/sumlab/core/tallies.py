"""What scorers count, in columns: a tally for each figure of each system."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sumlab.core.counts import Count
from sumlab.core.documents import Array


class Figure(NamedTuple):
    """Which figure is meant: whose it is, on which documents, and by which measure."""

    task: str
    split: str
    protocol: str
    reference: str
    system: str
    profile: str
    measure: str
    aggregation: str
    signature: str


class Tally(NamedTuple):
    """One figure's counts on some documents."""

    figure: Figure
    seed: int
    document_ids: tuple[str, ...]
    items: tuple[str, ...]
    counts: Array  # a row for each item: hits, predicted and gold


class SystemRun(NamedTuple):
    """One seed of one system on one split. Its counts become tallies under that name."""

    task: str
    split: str
    protocol: str
    system: str
    signature: str = ""
    seed: int = 0
    profile: str = "corrected"

    def figure(self, measure: str, aggregation: str, reference: str, signature: str) -> Figure:
        whose = self.task, self.split, self.protocol, reference, self.system, self.profile
        return Figure(*whose, measure, aggregation, joined(signature, self.signature))

    def tallies(self, counts: Iterable[Count]) -> Iterator[Tally]:
        groups: dict[tuple[str, ...], list[Count]] = {}
        for c in counts:
            groups.setdefault((c.measure, c.aggregation, c.reference, c.signature), []).append(c)
        for key, rows in groups.items():
            ids, items = tuple(c.document_id for c in rows), tuple(c.item for c in rows)
            numbers = np.array([(c.hits, c.predicted, c.gold) for c in rows], float)
            yield Tally(self.figure(*key), self.seed, ids, items, numbers)


def joined(*fields: str) -> str:
    """As a signature."""
    return "|".join(filter(None, fields))


def field_of(signature: str, name: str) -> str:
    """The value of a signature's field, which is empty if it has no such field."""
    fields = (field.partition(":") for field in signature.split("|"))
    return next((value for key, _, value in fields if key == name), "")
