"""Counting the hits of a study's systems, of any family, on one shard."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sumlab.clscisumm import links
from sumlab.core.counts import Count
from sumlab.core.documents import Example
from sumlab.core.tallies import SystemRun, Tally
from sumlab.evaluation.copies import copy_notices
from sumlab.evaluation.evaluator import Evaluator, Systems
from sumlab.evaluation.metric_specs import MetricSpec
from sumlab.evaluation.stored_protocols import protocol_of_stored
from sumlab.methods.position.errors import error_counts
from sumlab.methods.running.stored import StoredOutput
from sumlab.scoring import Scoring
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import read_given, read_outputs, read_summary_texts


def evaluator_of(
    metrics: Sequence[MetricSpec], scoring: Scoring, with_unreferenced: bool, corpus: CorpusTables
) -> Evaluator:
    """Where some documents have references, every metric scores those, and a table has one n."""
    return Evaluator(metrics, scoring, with_unreferenced and not corpus.has_references)


def run_of(stored: StoredOutput, part: str, queries_from_references: bool) -> SystemRun:
    system, protocol = stored.system, protocol_of_stored(stored, queries_from_references)
    return SystemRun(system.task, part, protocol, system.name, system.signature)


def rivals_among(outputs: Sequence[StoredOutput], metrics: Sequence[MetricSpec]) -> Systems:
    """A rival may lack a part, as imported summaries do. Nothing is then set against it."""
    stored = {each.system.name: each for each in outputs if each.system.family == "summarizers"}
    return {
        name: read_summary_texts(*stored[name].paths()) if name in stored else {}
        for name in filter(None, (metric.declaration.against for metric in metrics))
    }


@dataclass
class Shard:
    """Some documents with their gold."""

    part: str
    examples: Sequence[Example]
    queries_from_references: bool
    credits: Mapping[str, list[float]] = field(default_factory=dict)  # the gold of equations
    writers: Collection[str] = ()  # the summarizers to check for copying what they should not
    rivals: Systems = field(default_factory=dict)  # those that a metric sets the others against

    def count(self, stored: StoredOutput, evaluator: Evaluator) -> Iterator[Tally]:
        system, (path,) = stored.system, stored.paths()
        source = run_of(stored, self.part, self.queries_from_references)
        if system.family == "summarizers":
            for seed, texts in read_summary_texts(path).items():
                if system.name in self.writers:
                    evaluator.notices += copy_notices(system.name, texts, self.examples)
                # A document has no row only where the system skipped it.
                examples = [each for each in self.examples if each.document.id in texts]
                yield from evaluator.count(source._replace(seed=seed), texts, examples, self.rivals)
        elif system.family == "equations":
            yield from self._errors(source, path)
        elif source.protocol == "agreement":
            yield from self._agreement(source._replace(system="annotators"))
        else:
            yield from self._links(source, path, "gold-spans" in read_given([path]))

    def _links(self, source: SystemRun, path: str, on_gold: bool) -> Iterator[Tally]:
        measure = links.span_counts
        if source.task == "facets":
            measure = links.gold_span_facet_counts if on_gold else links.linked_facet_counts
        for seed, found in read_outputs("linkers", [path]).items():
            golds = ((example.document.id, example.links) for example in self.examples)
            counts = (c for name, gold in golds for c in measure(name, gold, found.get(name, [])))
            yield from source._replace(seed=seed).tallies(counts)

    def _agreement(self, source: SystemRun) -> Iterator[Tally]:
        counts = [c for e in self.examples for c in links.agreement_counts(e.document.id, e.links)]
        yield from source.tallies(count for count in counts if count.measure == "sentence")
        yield from source._replace(task="facets").tallies(
            c for c in counts if c.measure != "sentence"
        )

    def _errors(self, source: SystemRun, path: str) -> Iterator[Tally]:
        """Each equation is scored as a system of its own."""
        by_name: dict[str, list[Count]] = {}
        for found in read_outputs("equations", [path]).values():
            for document, credit in self.credits.items():
                for each in found[document]:
                    counts = error_counts(each.formula, each.scale, each.offset, document, credit)
                    by_name.setdefault(each.name, []).extend(counts)
        for name, errors in by_name.items():
            signature = f"equation:{name}|{source.signature}"
            yield from source._replace(system=name, signature=signature).tallies(errors)
