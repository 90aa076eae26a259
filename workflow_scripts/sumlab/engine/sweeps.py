"""Choosing among a sweep's candidates, without the test set."""

from collections.abc import Mapping, Sequence
from typing import Any

from sumlab.core.errors import InputError
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.scoring import count_shard
from sumlab.statistics import resampling
from sumlab.statistics.aggregate import collect
from sumlab.statistics.store import Source

MAXIMIZED = {"linking": "sentence_f1", "facets": "facet_macro_f1", "summarization": "rouge2_f1"}


def choose_candidate(
    corpus: CorpusTables,
    source: Source,
    candidates: Sequence[Sequence[str]],
    shard_size: int,
    rouge_settings: Mapping[str, Any],
    stop_lists: Sequence[str],
) -> dict[str, Any]:
    """`candidates` holds each one's dev shards. The first of equals wins."""
    validation = {name for name in corpus.ids("dev") if corpus.split(name) == "validation"}
    metric, settings = MAXIMIZED[source.task], {**rouge_settings, "rouge_score": False}
    values = []
    for shards in candidates:
        tables = []
        for number, shard in enumerate(shards):
            ids = [
                n
                for n in corpus.shard("dev", number, shard_size)
                if n in validation or not validation
            ]
            tables.append(count_shard(source, corpus.examples(ids), shard, settings, stop_lists))
        for figure, by_seed in collect(tables).items():
            runs = list(by_seed.values())
            if figure.reference in ("", "human") and metric in runs[0].metrics:
                values.append(float(resampling.value(runs)[runs[0].metrics.index(metric)]))
    if not values:
        raise InputError(f"the sweep '{source.system}' has no labelled dev document to choose on")
    return {
        "chosen": values.index(max(values)),
        "metric": metric,
        "on": "validation split" if validation else "cross-validation",
        "values": values,
    }
