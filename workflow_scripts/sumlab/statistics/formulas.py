"""From counts to figures.

Every figure is a function of sums over documents, so one bootstrap and one test serve them all.
"""

from collections.abc import Callable, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sumlab.core.counts import PRF
from sumlab.core.documents import Array

# From each count's sum, by name, to figures by name.
Formula = Callable[[Mapping[str, Array]], Mapping[str, Array]]


class Statistic(NamedTuple):
    metrics: tuple[str, ...]
    documents: tuple[str, ...]
    sums: Array  # one row a document
    figures: Callable[[Array], Array]  # from rows of summed columns to rows of metrics
    groups: Mapping[str, str] = {}  # by document, for those that are not independent of the others
    is_small: bool = False  # as a slice of a corpus often is, so that its interval is widened

    def on(self, documents: Set[str]) -> "Statistic":
        """The same statistic, over those of its documents that are given."""
        kept = [row for row, name in enumerate(self.documents) if name in documents]
        if len(kept) == len(self.documents):
            return self
        return self._replace(documents=tuple(self.documents[k] for k in kept), sums=self.sums[kept])

    def by_group(self) -> Array:
        """The sums, with one row for each independent unit."""
        if not self.groups:
            return self.sums
        keys = [f"g{self.groups[id]}" if id in self.groups else f"d{id}" for id in self.documents]
        return _by_document(keys, self.sums)[1]


def ratio(top: Array, bottom: Array) -> Array:
    return np.divide(top, bottom, out=np.zeros(np.shape(top)), where=bottom != 0)


def precision_recall_f1(counts: Array) -> Array:
    """From (..., 3) hits, predicted and gold to (..., 3) figures."""
    hits, predicted, gold = np.moveaxis(counts, -1, 0)
    return np.stack(
        [ratio(hits, predicted), ratio(hits, gold), ratio(2 * hits, predicted + gold)], -1
    )


def statistic(
    measure: str, aggregation: str, document_ids: list[str], items: list[str], counts: Array
) -> Statistic:
    metrics = tuple(f"{measure}_{name}" for name in PRF)
    if aggregation == "macro":
        labels = sorted({item for item, row in zip(items, counts, strict=True) if row[2]})
        counts = np.hstack([counts * (np.array(items) == label)[:, None] for label in labels])
        metrics = (f"{measure}_macro_f1", *(f"{measure}_{label}_f1" for label in labels))
    elif aggregation in ("mean", "harmonic"):
        counts = np.column_stack([precision_recall_f1(counts), np.ones(len(counts))])
    elif aggregation == "given":
        counts = np.column_stack([counts, np.ones(len(counts))])
    elif aggregation == "ratio":
        metrics = (measure,)
    return Statistic(metrics, *_by_document(document_ids, counts), _FIGURES[aggregation])


def statistic_of_sums(
    formula: Formula, document_ids: list[str], items: list[str], counts: Array
) -> Statistic:
    names = sorted(set(items))
    columns = np.column_stack([counts[:, 0] * (np.array(items) == name) for name in names])
    documents, sums = _by_document(document_ids, columns)

    def by_name(summed: Array) -> Mapping[str, Array]:
        with np.errstate(all="ignore"):
            return formula(dict(zip(names, np.moveaxis(summed, -1, 0), strict=True)))

    def figures(summed: Array) -> Array:
        """As elsewhere, 0 / 0 is 0."""
        return np.nan_to_num(np.stack(list(by_name(summed).values()), -1))

    return Statistic(tuple(by_name(sums)), documents, sums, figures)


def _by_document(document_ids: list[str], counts: Array) -> tuple[tuple[str, ...], Array]:
    documents, rows = _numbered(tuple(document_ids))
    return documents, np.column_stack([np.bincount(rows, c, len(documents)) for c in counts.T])


@lru_cache(2)
def _numbered(document_ids: tuple[str, ...]) -> tuple[tuple[str, ...], Array]:
    """Most figures are over the same documents, and so share one list of them."""
    numbers = {name: number for number, name in enumerate(sorted(set(document_ids)))}
    return tuple(numbers), np.array([numbers[name] for name in document_ids], np.int64)


def _mean(sums: Array) -> Array:
    return ratio(sums[..., :3], sums[..., 3:])


def _harmonic(sums: Array) -> Array:
    precision, recall, _ = np.moveaxis(_mean(sums), -1, 0)
    return np.stack([precision, recall, ratio(2 * precision * recall, precision + recall)], -1)


def _macro(sums: Array) -> Array:
    f1 = precision_recall_f1(sums.reshape(*sums.shape[:-1], -1, 3))[..., 2]
    return np.concatenate([f1.mean(axis=-1, keepdims=True), f1], -1)


_FIGURES: dict[str, Callable[[Array], Array]] = {
    "pooled": precision_recall_f1,
    "mean": _mean,
    "given": _mean,
    "harmonic": _harmonic,
    "macro": _macro,
    "ratio": lambda sums: ratio(sums[..., :1], sums[..., 2:]),
}
