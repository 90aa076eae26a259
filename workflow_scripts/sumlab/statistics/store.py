"""The tables of counts, scores and comparisons."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pyarrow as pa

from sumlab.core.counts import Count
from sumlab.core.tables import INTEGER, NUMBER, TEXT, Table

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
DOCUMENT_SCORES = Table(
    "document_scores",
    dict.fromkeys(["task", "protocol", "system", "metric", "document_id"], TEXT),
    {"value": NUMBER},
)
COMPARISONS = Table(
    "comparisons",
    _SCOPE | dict.fromkeys(["profile", "metric", "baseline", "system"], TEXT),
    dict.fromkeys(["difference", "ci_low", "ci_high", "p", "p_holm"], NUMBER)
    | dict.fromkeys(["wins", "ties", "losses"], INTEGER)
    | {"corpus": TEXT},
)


class Source(NamedTuple):
    """Whose counts they are."""

    task: str
    split: str
    protocol: str
    system: str
    signature: str
    seed: int = 0
    profile: str = "corrected"

    def rows(self, counts: Iterable[Count]) -> Iterator[dict[str, Any]]:
        whose = self._asdict()
        for count in counts:
            signature = "|".join(filter(None, (count.signature, self.signature)))
            yield whose | count._asdict() | {"signature": signature}

    def table(self, counts: Iterable[Count]) -> pa.Table:
        """What `rows` gives, several times as fast."""
        columns: dict[str, Any] = dict(zip(Count._fields, zip(*counts, strict=True), strict=False))
        if not columns:
            return COUNTS.schema.empty_table()
        own = columns["signature"]
        joined = {text: "|".join(filter(None, (text, self.signature))) for text in set(own)}
        whose = {name: pa.repeat(value, len(own)) for name, value in self._asdict().items()}
        return pa.table(whose | columns | {"signature": [joined[s] for s in own]}, COUNTS.schema)
