"""What a corpus can support, and how many shards it makes."""

from math import ceil
from typing import Any

from sumlab.core.errors import InputError
from sumlab.corpora.tables.parts import FEWEST_LABELLED
from sumlab.corpora.tables.store import ANNOTATIONS, QUERIES, REFERENCES, SENTENCES, CorpusTables


def plan_study(corpus: CorpusTables, shard_size: int, score_test: bool) -> dict[str, Any]:
    """A method's `requires` names some of the capabilities."""
    sizes = {part: len(corpus.ids(part)) for part in ("train", "dev", "test")}
    if corpus.validation == "holdout" and not (sizes["dev"] or sizes["test"]):
        raise InputError(
            "`validation: holdout` needs validation or test documents, and the corpus has only "
            "training ones; give it splits, or use `validation: cross`"
        )
    if not score_test:
        sizes["test"] = 0
    kinds = SENTENCES.column(corpus.folder / "sentences.parquet", "kind")
    texts = {
        "abstracts": "abstract" in kinds.unique().to_pylist(),
        "queries": len(QUERIES.column(corpus.folder / "queries.parquet", "query_id")) > 0,
    }
    choosing_part = "dev" if sizes["dev"] else corpus.training_part
    gold = {part: _labelled(corpus, part) for part in (corpus.training_part, choosing_part)}
    return {
        "capabilities": [name for name in texts if texts[name]]
        + _enough(gold[corpus.training_part]),
        "choosing_part": choosing_part,
        "gold_to_choose_on": _enough(gold[choosing_part]),
        "labelled": gold[corpus.training_part],
        "documents": sizes,
        "shards": {part: ceil(size / shard_size) for part, size in sizes.items()},
    }


def _labelled(corpus: CorpusTables, part: str) -> dict[str, int]:
    """How many of a part's documents have each kind of gold."""
    ids, folder = corpus.ids(part), corpus.folder / "gold/dev"
    links = ANNOTATIONS.read(folder / "annotations.parquet", ids)
    references = REFERENCES.read(folder / "references.parquet", ids)
    rows_by_kind = {
        "spans": [link for link in links if link["sentences"]],
        "facets": [link for link in links if link["sentences"] and link["facets"]],
        "references": [row for row in references if row["kind"] == "human"],
    }
    return {kind: len({row["document_id"] for row in rows}) for kind, rows in rows_by_kind.items()}


def _enough(labelled: dict[str, int]) -> list[str]:
    return [kind for kind, count in labelled.items() if count >= FEWEST_LABELLED]
