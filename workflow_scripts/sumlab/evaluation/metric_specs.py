"""From the entries that name metrics to values that an evaluator, or a job, can be given."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError, wrong_type
from sumlab.core.hashing import content_hash, digest
from sumlab.core.hub import check_torch
from sumlab.core.plugins import file_reads
from sumlab.core.plugins.code_hash import class_hash, code_hash
from sumlab.core.plugins.registry import Entry, check_name, plugin_class, plugin_file, read_entry
from sumlab.core.plugins.users_code import running
from sumlab.core.validation import validate
from sumlab.metrics import Metric, MetricDeclaration

# They are quick and share a job. Each other metric has its own.
STANDARD = ("rouge", "words", "rouge-score")
USUAL = ("rouge1", "rouge2", "rougeL", "rougeSU4")
# Outside a study: a kind of ROUGE, an entry as under `scoring.metrics`, or a class or an instance.
Metrics = Sequence[str | Path | Mapping[str, Any] | Metric | type[Metric]]


@dataclass(frozen=True)
class MetricSpec:
    name: str
    reference: str  # a built-in metric's name, or a file
    params: dict[str, Any]
    declaration: MetricDeclaration
    has_formula: bool
    given: Metric | None = None  # one that a notebook defined, and that no file holds

    @property
    def is_standard(self) -> bool:
        return self.name == self.reference and self.name in STANDARD

    @property
    def version(self) -> str:
        """A hash of its parameters, its code and its files."""
        files = {str(file): content_hash(file) for file in self.declaration.files}
        if self.given:
            return digest(self.params, class_hash(type(self.given)), files)
        return digest(self.params, code_hash(plugin_file("metrics", self.reference)), files)

    def build(self) -> Metric:
        file_reads.note_plugin(self.params, self.declaration.files)
        return self.given or plugin_class("metrics", self.reference)(**self.params)

    def can_score(self, language: str) -> bool:
        return language in (self.declaration.languages or [language])


def as_entries(metrics: Any) -> list[Any]:
    """What a user gave as `metrics`, as a list of names, maps and instances."""
    is_one = isinstance(metrics, str | Path | Mapping | Metric | type)
    several = USUAL if metrics is None else [metrics] if is_one else metrics
    if not isinstance(several, Iterable):
        raise wrong_type("metrics", "a list of metrics", metrics)
    return list(map(_as_entry, several))


def metrics_named(metrics: Any, with_length: bool = False) -> list[MetricSpec]:
    """Outside a study. The kinds of ROUGE become one metric."""
    entries = as_entries(metrics)
    if with_length and "words" not in entries:
        entries.append("words")
    if kinds := list(dict.fromkeys(filter(_is_kind_of_rouge, entries))):
        entries[entries.index(kinds[0])] = {"metric": "rouge", "kinds": kinds}
        entries = [entry for entry in entries if entry not in kinds]
    if not entries:
        raise InputError("name one metric or more")
    specs = load_metrics(entries, "metrics")
    names = [measure.name for spec in specs for measure in spec.declaration.measures]
    if len(set(names)) < len(names):
        raise InputError("rouge-score's measures have the names of ROUGE's; ask for one at a time")
    for spec in specs:
        if spec.declaration.environment == "neural":
            check_torch(f"the metric {spec.name}")
    return specs


def load_metrics(entries: Iterable[Entry | Metric], where: str) -> list[MetricSpec]:
    found: list[MetricSpec] = []
    for new in (_load(entry, where) for entry in entries):
        # An instance has no name but its class's, which one with other parameters shares.
        if namesakes := sum(bool(new.given) and each.reference == new.name for each in found):
            new = replace(new, name=f"{new.name}-{namesakes + 1}")
        for other in found:
            if other.name == new.name:
                raise InputError(f"{where}: two metrics are named '{new.name}'")
            if shared := _columns(other) & _columns(new):
                raise InputError(
                    f"{where}: {other.name} and {new.name} both have a measure '{min(shared)[1]}'"
                )
        found.append(new)
    if {("corrected", "rougeL_f1"), ("corrected", "rougeLsum_f1")} <= set().union(
        *map(_columns, found)
    ):
        raise InputError(
            f"{where}: rougeL and rougeLsum are one figure here, the summary-level ROUGE-L of "
            "ROUGE-1.5.5, so ask for one of them. The rouge-score package's rougeLsum is that "
            "figure with `--sentence-breaks lines`, and its rougeL is that figure with "
            "`--sentence-breaks none` (in a study, `scoring.sentence_breaks`)."
        )
    return found


def with_precision_and_recall(measure: Measure) -> list[Measure]:
    if not measure.name.endswith("_f1"):
        return [measure]
    stem = measure.name.removesuffix("_f1")
    sides = ("precision", "recall")
    return [measure, *(Measure(f"{stem}_{side}", f"{measure.label} {side}") for side in sides)]


def _as_entry(given: Any) -> Entry | Metric:
    if isinstance(given, type) and issubclass(given, Metric):
        return validate(given, {}, f"metrics.{given.__name__}")
    if isinstance(given, Metric | Mapping):
        return given if isinstance(given, Metric) else dict(given)
    if not isinstance(given, str | Path):
        raise wrong_type("metrics", "a name, a Python file, a map, or a Metric", given)
    return str(given)


def _is_kind_of_rouge(entry: object) -> bool:
    is_name = isinstance(entry, str) and not entry.endswith(".py")
    return is_name and str(entry).startswith("rouge") and entry not in ("rouge", "rouge-score")


def _load(entry: Entry | Metric, where: str) -> MetricSpec:
    given = entry if isinstance(entry, Metric) else None
    if isinstance(entry, Metric):
        metric, name, reference = entry, type(entry).__name__, type(entry).__name__
    else:
        name, reference, kind, params = read_entry("metrics", entry, where)
        check_name(name, where)
        metric = validate(kind, params, f"{where}.{name}")
    if type(metric).declare is Metric.declare:
        raise InputError(f"{where}: {reference} needs a `declare` that names its measures")
    if type(metric).count is Metric.count:
        raise InputError(f"{where}: {reference} needs a `count` that scores each case")
    with running(f"{where}.{name}", reference):
        declared = metric.declare()
    if not isinstance(declared, MetricDeclaration):
        raise wrong_type(f"{where}.{name}", "`declare` to give a MetricDeclaration", declared)
    measures: Any = declared.measures
    if not isinstance(measures, Sequence) or not all(isinstance(m, Measure) for m in measures):
        raise wrong_type(f"{where}.{name}", "`measures` to be a list of Measure", measures)
    for file in declared.files:
        if not Path(file).exists():
            raise InputError(f"{where}.{name}: {file}: no such file")
    params = metric.model_dump(mode="json", fallback=repr)
    return MetricSpec(name, reference, params, declared, metric.has_formula, given)


def _columns(metric: MetricSpec) -> set[tuple[str, str]]:
    return {(metric.declaration.profile, m.name) for m in metric.declaration.measures}
