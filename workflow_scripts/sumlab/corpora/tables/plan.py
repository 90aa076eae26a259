"""What a corpus can support, and how many shards it makes."""

from math import ceil
from typing import Any

from sumlab.corpora.tables.store import ANNOTATIONS, QUERIES, REFERENCES, SENTENCES, CorpusTables

# Cross-validation needs this many labelled documents to have something to learn from.
FEWEST_LABELLED = 4


def plan_study(corpus: CorpusTables, shard_size: int, score_test: bool) -> dict[str, Any]:
    """A method's `requires` names some of these capabilities."""
    dev, folder = corpus.ids("dev"), corpus.folder
    links = ANNOTATIONS.read(folder / "gold/dev/annotations.parquet", dev)
    references = REFERENCES.read(folder / "gold/dev/references.parquet", dev)
    kinds = SENTENCES.column(folder / "sentences.parquet", "kind")

    def enough(rows: list[dict[str, Any]]) -> bool:
        return len({row["document_id"] for row in rows}) >= FEWEST_LABELLED

    capabilities = {
        "abstracts": "abstract" in kinds.unique().to_pylist(),
        "queries": len(QUERIES.column(folder / "queries.parquet", "query_id")) > 0,
        "spans": enough([link for link in links if link["sentences"]]),
        "facets": enough([link for link in links if link["sentences"] and link["facets"]]),
        "references": enough([row for row in references if row["kind"] == "human"]),
    }
    sizes = {"dev": len(dev), "test": len(corpus.ids("test")) if score_test else 0}
    return {
        "capabilities": [name for name, present in capabilities.items() if present],
        "shards": {part: ceil(size / shard_size) for part, size in sizes.items()},
    }
