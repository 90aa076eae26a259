"""Scoring one of a study's systems on one part of the corpus."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from sumlab.core.documents import Example
from sumlab.engine.predictions import read_links, read_summaries
from sumlab.metrics.summaries import rouge_score_counts, summary_counts, tokenizer_from
from sumlab.sharedtask import links
from sumlab.statistics.store import COUNTS, Source
from sumlab.text.rouge import Rouge

Rows = Iterator[dict[str, Any]]


def count_shard(
    source: Source,
    examples: Sequence[Example],
    shard: str,
    rouge_settings: Mapping[str, Any],
    stop_lists: Sequence[str],
) -> pa.Table:
    if source.task == "summarization":
        rows = _summary_rows(source, examples, shard, rouge_settings, stop_lists)
    else:
        rows = _link_rows(source, examples, shard)
    return pa.Table.from_pylist(list(rows), COUNTS.schema)


def _link_rows(source: Source, examples: Sequence[Example], shard: str) -> Rows:
    if source.protocol == "agreement":
        for example in examples:
            for count in links.agreement_counts(example.document.id, example.links):
                task = "linking" if count.measure == "sentence" else "facets"
                yield from source._replace(task=task, system="annotators").rows([count])
        return
    measure = links.span_counts
    if source.task == "facets":
        on_gold = source.protocol == "gold-spans"
        measure = links.gold_span_facet_counts if on_gold else links.linked_facet_counts
    for seed, found in read_links([shard]).items():
        for example in examples:
            name = example.document.id
            yield from source._replace(seed=seed).rows(
                measure(name, example.links, found.get(name, []))
            )


def _summary_rows(
    source: Source,
    examples: Sequence[Example],
    shard: str,
    settings: Mapping[str, Any],
    stop_lists: Sequence[str],
) -> Rows:
    rouge = Rouge(tokenizer_from(settings["tokens"], stop_lists), settings["references"])
    aggregation = "pooled" if settings["average"] == "pooled" else "mean"
    references = {example.document.id: example.references for example in examples}
    for seed, found in read_summaries([shard]).items():
        texts = {name: summary.text for name, summary in found.items()}
        own = source._replace(seed=seed)
        yield from own.rows(summary_counts(texts, references, rouge, aggregation))
        if settings["rouge_score"]:
            yield from own._replace(profile="rouge-score").rows(
                rouge_score_counts(texts, references)
            )
