"""The tables of counts, scores and comparisons."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from sumlab.core.documents import Array
from sumlab.core.tallies import Figure, Tally
from sumlab.tables.parquet import INTEGER, NUMBER, TEXT, TEXTS, PathLike, Row, Table

_NUMBERS = ("hits", "predicted", "gold")
_SCOPE = dict.fromkeys(["task", "split", "protocol", "reference"], TEXT)
COUNTS = Table(
    "counts",
    _SCOPE
    | {"system": TEXT, "seed": INTEGER}
    | dict.fromkeys(["profile", "measure", "aggregation", "document_id", "item"], TEXT),
    {"hits": NUMBER, "predicted": NUMBER, "gold": NUMBER, "signature": TEXT},
)
# The row without a seed is the system's figure: the mean over its seeds, if it has several.
SCORES = Table(
    "scores",
    {"task": TEXT, "corpus": TEXT}
    | _SCOPE
    | {"system": TEXT, "seed": INTEGER, "profile": TEXT, "metric": TEXT},
    {"value": NUMBER, "ci_low": NUMBER, "ci_high": NUMBER, "n": INTEGER, "signature": TEXT},
)
# Every measure of every summary, with seeds as in the scores. Linkers have their rows too.
DOCUMENT_SCORES = Table(
    "document_scores",
    dict.fromkeys(["task", "protocol", "reference", "profile", "system", "metric"], TEXT)
    | {"seed": INTEGER, "document_id": TEXT},
    {"value": NUMBER},
)
COMPARISONS = Table(
    "comparisons",
    _SCOPE | dict.fromkeys(["profile", "metric", "baseline", "system"], TEXT),
    dict.fromkeys(["difference", "ci_low", "ci_high", "p", "p_holm"], NUMBER)
    | dict.fromkeys(["wins", "ties", "losses"], INTEGER)
    | {"corpus": TEXT, "detectable": NUMBER},
)
# The same for each value of `scoring.by`.
SLICES = Table("slices", {"slice": TEXT, **SCORES.key}, SCORES.values)
SLICE_COMPARISONS = Table(
    "slice_comparisons", {"slice": TEXT, **COMPARISONS.key}, COMPARISONS.values
)
# Texts that a metric gave with a summary's numbers, such as the facts that it omits.
METRIC_LISTS = Table(
    "metric_lists",
    {"document_id": TEXT, "system": TEXT, "seed": INTEGER, "reference": TEXT, "name": TEXT},
    {"texts": TEXTS},
)


def write_counts(path: PathLike, tallies: Iterable[Tally], **remarks: object) -> None:
    pieces = [COUNTS.schema.empty_table()]
    for figure, seed, ids, items, counts in tallies:
        whose = _repeated(figure._asdict() | {"seed": seed}, len(ids))
        numbers = dict(zip(_NUMBERS, counts.T, strict=True))
        pieces.append(
            pa.table(whose | numbers | {"document_id": ids, "item": items}, COUNTS.schema)
        )
    COUNTS.write(path, pa.concat_tables(pieces), **remarks)


def read_counts(paths: Iterable[PathLike]) -> Iterator[Tally]:
    keys, values = [*Figure._fields, "seed"], ["document_id", "item", *_NUMBERS]
    for table in map(COUNTS.arrow, paths):
        groups = table.group_by(keys, use_threads=False).aggregate([(v, "list") for v in values])
        # Most figures have the same ids and items. A list for each would outweigh the counts.
        shared: dict[tuple[str, ...], tuple[str, ...]] = {}
        for row, key in enumerate(groups.select(keys).to_pylist()):
            columns = [groups[f"{name}_list"][row].values for name in values]
            texts = (tuple(column.to_pylist()) for column in columns[:2])
            ids, items = (shared.setdefault(each, each) for each in texts)
            counts = np.column_stack([column.to_numpy() for column in columns[2:]])
            seed = key.pop("seed")
            yield Tally(Figure(**key), seed, ids, items, counts)


def write_document_scores(
    path: PathLike, columns: Iterable[tuple[Row, Sequence[str], Array]]
) -> None:
    """Each column comes with whose it is and with its documents, in the order of the key."""
    with DOCUMENT_SCORES.appending(path) as table:
        for whose, ids, values in columns:
            table.add_table(_repeated(whose, len(ids)) | {"document_id": ids, "value": values})


def _repeated(values: Row, count: int) -> dict[str, pa.Array]:
    return {name: pa.repeat(value, count) for name, value in values.items()}
