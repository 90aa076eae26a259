"""Scoring one of a study's systems on one part of the corpus."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from sumlab.core.documents import Example
from sumlab.core.tables import read_remarks
from sumlab.engine.predictions import read_given, read_links, read_summary_texts
from sumlab.engine.registry import plugin_class
from sumlab.engine.userscode import running
from sumlab.metrics import Metric, Scoring, count_summaries
from sumlab.sharedtask import links
from sumlab.statistics.measures import Formula
from sumlab.statistics.protocols import protocol_of
from sumlab.statistics.store import COUNTS, Source
from sumlab.text.wordlists import read_word_lists

Rows = Iterator[dict[str, Any]]
# A metric as plain data: name, metric, params and signature.
MetricSpec = Mapping[str, Any]


def build_metric(spec: MetricSpec) -> Metric:
    return plugin_class("metrics", spec["metric"])(**spec["params"])


def formulas_of(specs: Sequence[MetricSpec]) -> dict[str, Formula]:
    return {spec["name"]: build_metric(spec).figures for spec in specs}


def scoring_from(settings: Mapping[str, Any], files: Mapping[str, Sequence[str]]) -> Scoring:
    """`settings` has the arguments of `Scoring`, without the word lists."""
    return Scoring(**{**settings, "tokens": settings.get("tokens", {}) | read_word_lists(files)})


class Scorer:
    """Counts one shard's hits. A job has one, so a metric may keep what it loads or computes."""

    def __init__(
        self, specs: Sequence[MetricSpec], scoring: Scoring, queries_from_references: bool
    ) -> None:
        self.scoring, self.queries_from_references = scoring, queries_from_references
        self.metrics = [(spec, build_metric(spec)) for spec in specs]

    def count(self, source: Source, examples: Sequence[Example], shard: str) -> pa.Table:
        """A source without a protocol gets the one that follows from what its system was given."""
        given = read_given([shard])
        source = source._replace(signature=read_remarks(shard)["signature"])
        if not source.protocol:
            protocol = protocol_of(source.task, given, self.queries_from_references)
            source = source._replace(protocol=protocol)
        if source.task == "summarization":
            tables = self._summary_tables(source, examples, shard)
            return pa.concat_tables([COUNTS.schema.empty_table(), *tables])
        rows = _link_rows(source, examples, shard, "gold-spans" in given)
        return pa.Table.from_pylist(list(rows), COUNTS.schema)

    def _summary_tables(
        self, source: Source, examples: Sequence[Example], shard: str
    ) -> Iterator[pa.Table]:
        for seed, texts in read_summary_texts(shard).items():
            for spec, metric in self.metrics:
                signature = "|".join(filter(None, (spec["signature"], source.signature)))
                with running(f"{spec['name']}, scoring {source.system}", spec["metric"]):
                    whose = source._replace(
                        seed=seed, profile=metric.declare().profile, signature=signature
                    )
                    counts = list(
                        count_summaries(spec["name"], metric, texts, examples, self.scoring)
                    )
                yield whose.table(counts)


def _link_rows(source: Source, examples: Sequence[Example], shard: str, on_gold: bool) -> Rows:
    if source.protocol == "agreement":
        for example in examples:
            for count in links.agreement_counts(example.document.id, example.links):
                task = "linking" if count.measure == "sentence" else "facets"
                yield from source._replace(task=task, system="annotators").rows([count])
        return
    measure = links.span_counts
    if source.task == "facets":
        measure = links.gold_span_facet_counts if on_gold else links.linked_facet_counts
    for seed, found in read_links([shard]).items():
        for example in examples:
            name = example.document.id
            yield from source._replace(seed=seed).rows(
                measure(name, example.links, found.get(name, []))
            )
