"""The tables that methods' outputs go to, and back."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np
import pyarrow as pa

from sumlab.core.documents import Array, Document, Equation, Link, Summary
from sumlab.core.errors import InputError
from sumlab.core.system_ids import SystemId
from sumlab.tables.parquet import (
    FLAG,
    INTEGER,
    INTEGERS,
    NUMBER,
    NUMBERS,
    TEXT,
    TEXTS,
    PathLike,
    Table,
    read_remarks,
)

_KEY = {"system": TEXT, "part": TEXT, "document_id": TEXT, "seed": INTEGER}
LINKS = Table(
    "links",
    {**_KEY, "query_id": TEXT, "annotator": TEXT},
    {"sentences": INTEGERS, "facets": TEXTS, "scores": NUMBERS, "fallback": FLAG},
)
SUMMARIES = Table("summaries", _KEY, {"text": TEXT, "sentences": INTEGERS, "scores": NUMBERS})
# Each feature adds a column. Sentence features have the query_id "".
FEATURES = Table(
    "features", {"part": TEXT, "document_id": TEXT, "query": INTEGER, "position": INTEGER},
    {"query_id": TEXT},
)  # fmt: skip
FORMULAS = Table(
    "formulas", {**_KEY, "name": TEXT}, {"formula": TEXT, "scale": NUMBER, "offset": NUMBER}
)
# For each family: its table, and what a row of it is.
_ROWS: dict[str, tuple[Table, Any]] = {
    "summarizers": (SUMMARIES, Summary),
    "linkers": (LINKS, Link),
    "facets": (LINKS, Link),
    "equations": (FORMULAS, Equation),
}

Prediction = tuple[Document, int, Any]  # with the seed
BySeed = dict[int, Any]  # and then by document


def write_outputs(
    path: PathLike, id: SystemId, part: str, outputs: Sequence[Prediction], **remarks: object
) -> None:
    """A candidate's rows go by the name of its sweep, which they stand for if it wins."""
    if id.family == "features":
        return _write_features(path, part, outputs, remarks)
    whose = {"system": str(replace(id, candidate=0)), "part": part}
    rows = (
        whose | {"document_id": document.id, "seed": seed} | vars(item)
        for document, seed, output in outputs
        for item in ([output] if id.family == "summarizers" else output)
    )
    _ROWS[id.family][0].write(path, rows, **remarks)


def read_outputs(
    family: str, paths: Sequence[PathLike], documents: Sequence[str] | None = None
) -> BySeed:
    """Each document has its summary, or a list of its links or equations."""
    table, kind = _ROWS[family]
    names, found = [each.name for each in fields(kind) if each.name in table.schema.names], BySeed()
    for row in table.read_all(paths, documents):
        item = kind(**{n: tuple(row[n]) if isinstance(row[n], list) else row[n] for n in names})
        by_document = found.setdefault(row["seed"], {})
        if family == "summarizers":
            by_document[row["document_id"]] = item
        else:
            by_document.setdefault(row["document_id"], []).append(item)
    return found


def read_summary_texts(path: PathLike) -> BySeed:
    found: BySeed = {}
    for rows in SUMMARIES.stream(path, "seed", "document_id", "text"):
        for seed, name, text in zip(*rows.to_pydict().values(), strict=True):
            found.setdefault(seed, {})[name] = text
    return found


def first_seeds_summaries(
    paths: Sequence[PathLike], documents: Sequence[str] | None = None
) -> dict[tuple[str, str], str]:
    """By document and system. Rows come in the order of their seeds."""
    found: dict[tuple[str, str], str] = {}
    for path in paths:
        for row in SUMMARIES.arrow(path, documents).drop_columns("scores").to_pylist():
            found.setdefault((row["document_id"], row["system"]), row["text"])
    return found


def read_given(paths: Sequence[PathLike]) -> frozenset[str]:
    return frozenset(name for path in paths for name in read_remarks(path).get("given", ()))


def read_features(
    paths: Sequence[PathLike], documents: Sequence[str] | None = None
) -> dict[str, dict[str, Array]]:
    found = {}
    for path in paths:
        table = FEATURES.arrow(path, documents)
        names = [name for name in table.column_names if name not in FEATURES.schema.names]
        columns = {name: table[name].to_numpy() for name in names}
        queries, positions = table["query"].to_numpy(), table["position"].to_numpy()
        starts = np.flatnonzero((queries <= 0) & (positions == 0)).tolist()
        for start, end in zip(starts, [*starts[1:], len(table)], strict=False):
            shape = (-1,) if queries[start] < 0 else (queries[end - 1] + 1, -1)
            found[table["document_id"][start].as_py()] = {
                name: column[start:end].reshape(shape) for name, column in columns.items()
            }
    return found


def _write_features(
    path: PathLike, part: str, outputs: Sequence[Prediction], remarks: Mapping[str, object]
) -> None:
    outputs = [output for output in outputs if output[2]]
    names = list(outputs[0][2]) if outputs else []
    if taken := set(names) & set(FEATURES.schema.names):
        raise InputError(f"a feature cannot be named '{min(taken)}', which is a key of its table")
    table = Table(
        FEATURES.name, FEATURES.key, {**FEATURES.values, **dict.fromkeys(names, pa.float32())}
    )
    pieces = [table.schema.empty_table()]
    for document, _, columns in outputs:
        by_query = columns[names[0]].ndim == 2
        ids = [query.id for query in document.queries] if by_query else [""]
        rows, positions = np.indices((len(ids), len(document.sentences))).reshape(2, -1)
        keys = {
            "part": [part] * len(rows),
            "document_id": [document.id] * len(rows),
            "query": rows if by_query else rows - 1,
            "position": positions,
            "query_id": np.array(ids, object)[rows],
        }
        pieces.append(pa.table(keys | {n: columns[n].ravel() for n in names}, table.schema))
    table.write(path, pa.concat_tables(pieces), **remarks)
