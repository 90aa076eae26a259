"""What a corpus can support, and how many shards it makes."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from sumlab.core.errors import InputError
from sumlab.tables.corpus import (
    ANNOTATIONS,
    DOCUMENTS,
    QUERIES,
    REFERENCES,
    SENTENCES,
    CorpusTables,
)
from sumlab.tables.parquet import open_table
from sumlab.tables.parts import FEWEST_LABELLED

# A job takes over a second to start, so it gets as many documents as its memory safely allows.
SENTENCES_A_SHARD = 60_000
SMALLEST_SHARD, LARGEST_SHARD = 400, 2000


def plan_study(
    corpus: CorpusTables,
    shard_size: int | None,
    score_test: bool,
    asking_servers: Sequence[str] = (),
    most_of_train: int | None = None,
) -> dict[str, Any]:
    """A method's `requires` names some of the capabilities. `asking_servers` names the systems and
    metrics whose requests may cost money."""
    sizes = {part: len(corpus.in_use(part, most_of_train)) for part in ("train", "dev", "test")}
    if corpus.validation == "holdout" and not (sizes["dev"] or sizes["test"]):
        raise InputError(
            "`validation: holdout` needs validation or test documents, and the corpus has only "
            "training ones; give it splits, or use `validation: cross`"
        )
    if not score_test:
        sizes["test"] = 0
    dev_splits = set(map(corpus.split, corpus.ids("dev")))
    scores_test_set = score_test and bool(corpus.listing().test)
    if asking_servers and dev_splits == {"train", "validation"} and not scores_test_set:
        raise InputError(
            f"{', '.join(asking_servers)} would ask a server about every document of the train "
            "split, as this study scores nothing but cross-validation; set `validation: holdout` "
            "to score the validation split alone"
        )
    kinds = SENTENCES.stream(corpus.folder / "sentences.parquet", "kind")
    sources = SENTENCES.stream(corpus.folder / "sentences.parquet", "source")
    texts = {
        "abstracts": any("abstract" in rows["kind"].unique().to_pylist() for rows in kinds),
        "queries": any(map(len, QUERIES.stream(corpus.folder / "queries.parquet", "query_id"))),
        "citances": corpus.has_citances,
        "query": corpus.has_own_queries,
        "sources": any(rows["source"].to_numpy().any() for rows in sources),
    }
    choosing_part = "dev" if sizes["dev"] else corpus.training_part
    gold = {part: _labelled(corpus, part) for part in (corpus.training_part, choosing_part)}
    shard_size = shard_size or _shard_size(corpus)
    return {
        "capabilities": [name for name in texts if texts[name]]
        + _enough(gold[corpus.training_part]),
        "default_validation": corpus.default_validation,
        "choosing_part": choosing_part,
        "gold_to_choose_on": _enough(gold[choosing_part]),
        "labelled": gold[corpus.training_part],
        "documents": sizes,
        "has_test_set": bool(corpus.listing().test),
        "has_validation_split": "validation" in dev_splits,
        # Cross-validation scores the train split, which the study's findings can do without.
        "can_spare_train": "train" in dev_splits and scores_test_set,
        "revision": corpus.revision,
        "whole": corpus.whole_sizes(),
        "shard_size": shard_size,
        "shards": {part: ceil(size / shard_size) for part, size in sizes.items()},
    }


def _shard_size(corpus: CorpusTables) -> int:
    documents, sentences = (
        open_table(corpus.folder / f"{table.name}.parquet").metadata.num_rows
        for table in (DOCUMENTS, SENTENCES)
    )
    return min(max(SENTENCES_A_SHARD * documents // sentences, SMALLEST_SHARD), LARGEST_SHARD)


def _labelled(corpus: CorpusTables, part: str) -> dict[str, int]:
    """How many of a part's documents, or groups of them, have each kind of gold."""
    folder = corpus.folder / "gold/dev"
    found: dict[str, set[str]] = {"spans": set(), "facets": set(), "references": set()}
    for rows in ANNOTATIONS.stream(folder / "annotations.parquet"):
        spans = [link for link in rows.to_pylist() if link["sentences"]]
        found["spans"].update(link["document_id"] for link in spans)
        found["facets"].update(link["document_id"] for link in spans if link["facets"])
    for rows in REFERENCES.stream(folder / "references.parquet", "document_id", "kind"):
        found["references"].update(
            r["document_id"] for r in rows.to_pylist() if r["kind"] == "human"
        )
    ids, groups = corpus.ids(part), corpus.groups
    return {
        kind: len({groups.get(n, n) for n in names.intersection(ids)})
        for kind, names in found.items()
    }


def _enough(labelled: dict[str, int]) -> list[str]:
    return [kind for kind, count in labelled.items() if count >= FEWEST_LABELLED]
