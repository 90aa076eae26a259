"""Metrics computed for the summaries in a table of ratings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from sumlab.core.counts import PRF, Measure
from sumlab.core.documents import Example
from sumlab.core.errors import InputError, unknown
from sumlab.core.plugins.registry import plugin_class, plugin_names
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.evaluator import TASK, Evaluator
from sumlab.judgments.reading import NAMES, Judgment
from sumlab.reading.columns import Record
from sumlab.reading.recognition import SAMPLE, FirstRecords
from sumlab.reading.record_reader import RecordReader

Cells = dict[tuple[str, str], float]  # by document and system
_SIDE = re.compile(rf"_({'|'.join(PRF)})$")


def entry_for(metric: Any, columns: Iterable[str]) -> Any:
    """What computes a measure such as `rouge1_recall` or `density`."""
    if not isinstance(metric, str) or metric.endswith(".py") or metric in plugin_names("metrics"):
        return metric
    if metric.startswith("rouge"):
        return _SIDE.sub("", metric)
    owners = dict(_built_in_measures())
    if _SIDE.sub("", metric) not in owners:
        choices = {*columns, *owners, *plugin_names("metrics")}
        raise InputError(unknown("metric or column", metric, choices))
    return owners[_SIDE.sub("", metric)]


def _built_in_measures() -> Iterator[tuple[str, str]]:
    """Each with its metric. One that must be given a model has none until then."""
    for name in plugin_names("metrics"):
        kind = plugin_class("metrics", name)
        if not any(field.is_required() for field in kind.model_fields.values()):
            yield from (
                (_SIDE.sub("", measure.name), name) for measure in kind().declare().measures
            )


def asked_for(metric: Any, evaluator: Evaluator, found: Mapping[str, Cells]) -> dict[str, Cells]:
    """One measure, or all that a metric declares. Where lower is better, the sign is turned."""
    declared = {m.name: m for spec in evaluator.specs for m in spec.declaration.measures}
    named = [name for name in (str(metric), f"{metric}_f1") if name in found]
    measures = [declared.get(name, Measure(name, name)) for name in named[:1]]
    if not measures:
        reference = metric["metric"] if isinstance(metric, Mapping) else str(metric)
        specs = [
            spec for spec in evaluator.specs if spec.reference == reference or spec.given is metric
        ]
        measures = [measure for spec in specs for measure in spec.declaration.measures]
    if not measures:
        raise InputError(unknown("measure", str(metric), found))
    return {
        m.name: {key: -v if m.lower_is_better else v for key, v in found.get(m.name, {}).items()}
        for m in measures
    }


def scored(judgments: Sequence[Judgment], evaluator: Evaluator) -> tuple[dict[str, Cells], str]:
    """With the signature of the figures."""
    scoring, examples = evaluator.scoring, _examples(judgments, evaluator)
    given: dict[str, dict[str, str]] = {}
    for each in judgments:
        if each.summary is None:
            raise InputError(f"{each.where}: has no summary, which a metric needs")
        first = given.setdefault(each.system, {}).setdefault(each.id, each.summary)
        if first.split() != each.summary.split():
            raise InputError(
                f"{each.where}: an earlier row has another summary for this id and system"
            )
    summaries = {system: evaluator.as_scored(system, own) for system, own in given.items()}
    texts = [text for own in summaries.values() for text in own.values()]
    texts += [text for example in examples.values() for text in example.summaries()]
    scoring.build_tokenizer().check_language(judgments[0].where, texts)
    all_texts = {system: {0: written} for system, written in summaries.items()}
    found: dict[str, Cells] = {}
    fields: dict[str, None] = {}
    for system, written in summaries.items():
        source, own = (
            SystemRun(TASK, "test", "document", system),
            [examples[name] for name in written],
        )
        tallies = evaluator.count(source, written, own, all_texts)
        for figure, by_seed in evaluator.collect(tallies).items():
            (run,) = by_seed.values()
            fields |= dict.fromkeys(figure.signature.split("|"))
            for name, values in zip(run.metrics, run.figures(run.sums).T.tolist(), strict=True):
                keys = ((id, system) for id in run.documents)
                found.setdefault(name, {}).update(zip(keys, values, strict=True))
    return found, "|".join(fields)


def _examples(judgments: Sequence[Judgment], evaluator: Evaluator) -> dict[str, Example]:
    scoring, declared = evaluator.scoring, {spec.name: spec.declaration for spec in evaluator.specs}
    reader = RecordReader(
        language=scoring.language,
        sentence_breaks=scoring.sentence_breaks,
        is_gold=True,
        splits_text=any(each.needs_source for each in declared.values()),
    )
    examples = examples_in(judgments, reader)
    places = {each.id: each.where for each in reversed(judgments)}
    for name, example in examples.items():
        for metric, needs in declared.items():
            if needs.needs_references and not example.references:
                raise InputError(f"{places[name]}: has no references, which {metric} needs")
            if needs.needs_source and not any(example.document.sentences):
                raise InputError(f"{places[name]}: has no text, which {metric} needs")
    return examples


def examples_in(judgments: Iterable[Judgment], reader: RecordReader) -> dict[str, Example]:
    """A document's text and references may stand in any of its rows, but the rows must agree."""
    fields = {name for names in reader.names.values() for name in names}
    records: dict[str, Record] = {}
    places: dict[str, str] = {}
    for each in judgments:
        of_the_row = ("id", "system", "summary", "rater", "split")
        own = {*(name for field in of_the_row for name in NAMES[field]), *each.numbers}
        record, first = records.setdefault(each.id, {}), places.setdefault(each.id, each.where)
        for key, value in each.record.items():
            if key in own or value in (None, "", []):
                continue
            if record.setdefault(key, value) != value and key in fields:
                raise InputError(f"{each.where}: its '{key}' is not that of {first}, with this id")
    sample = FirstRecords([*islice(records.values(), SAMPLE)], next(iter(places.values())))
    reader = reader.for_table(sample)
    return {
        name: reader.example(record | {"id": name}, places[name], 0)
        for name, record in records.items()
    }
