"""The topline tables."""

from collections.abc import Sequence

import pyarrow as pa

from sumlab.tables.parquet import FLAG, INTEGER, INTEGERS, NUMBER, NUMBERS, TEXT, PathLike, Table

TOPLINES = Table(
    "toplines",
    {"part": TEXT, "document_id": TEXT},
    {
        "score": NUMBER,
        "bound": NUMBER,
        "proven": FLAG,
        "capped": FLAG,
        "optima": pa.list_(INTEGERS),
        "credit": NUMBERS,
        "greedy": INTEGERS,
        "greedy_score": NUMBER,
        "signature": TEXT,
    },
)
# `label` marks the first optimum; `credit` is the share of all optima.
LABELS = Table(
    "labels",
    {"part": TEXT, "document_id": TEXT, "position": INTEGER},
    {"label": FLAG, "credit": NUMBER},
)


def read_credits(
    paths: Sequence[PathLike], documents: Sequence[str] | None = None
) -> dict[str, list[float]]:
    return {row["document_id"]: row["credit"] for row in TOPLINES.read_all(paths, documents)}
