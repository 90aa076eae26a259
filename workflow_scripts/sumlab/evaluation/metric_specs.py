"""From the entries that name metrics to values that an evaluator, or a job, can be given."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError
from sumlab.core.hashing import content_hash, digest
from sumlab.core.plugins import file_reads
from sumlab.core.plugins.code_hash import code_hash
from sumlab.core.plugins.registry import Entry, check_name, plugin_class, plugin_file, read_entry
from sumlab.core.plugins.users_code import running
from sumlab.core.validation import validate
from sumlab.metrics import Metric, MetricDeclaration

# They are quick and share a job. Each other metric has its own.
STANDARD = ("rouge", "words", "rouge-score")


@dataclass(frozen=True)
class MetricSpec:
    name: str
    reference: str  # a built-in metric's name, or a file
    params: dict[str, Any]
    declaration: MetricDeclaration
    has_formula: bool

    @property
    def is_standard(self) -> bool:
        return self.name == self.reference and self.name in STANDARD

    @property
    def version(self) -> str:
        """A hash of its parameters, its code and its files."""
        files = {str(file): content_hash(file) for file in self.declaration.files}
        return digest(self.params, code_hash(plugin_file("metrics", self.reference)), files)

    def build(self) -> Metric:
        file_reads.note_plugin(self.params, self.declaration.files)
        return plugin_class("metrics", self.reference)(**self.params)

    def can_score(self, language: str) -> bool:
        return language in (self.declaration.languages or [language])


def load_metrics(entries: Iterable[Entry], where: str) -> list[MetricSpec]:
    found: list[MetricSpec] = []
    for new in (_load(entry, where) for entry in entries):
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


def _load(entry: Entry, where: str) -> MetricSpec:
    name, reference, kind, params = read_entry("metrics", entry, where)
    check_name(name, where)
    if kind.declare is Metric.declare:
        raise InputError(f"{where}: {reference} needs a `declare` that names its measures")
    metric = validate(kind, params, f"{where}.{name}")
    with running(f"{where}.{name}", reference):
        declared = metric.declare()
    for file in declared.files:
        if not Path(file).exists():
            raise InputError(f"{where}.{name}: {file}: no such file")
    return MetricSpec(name, reference, metric.model_dump(mode="json"), declared, metric.has_formula)


def _columns(metric: MetricSpec) -> set[tuple[str, str]]:
    return {(metric.declaration.profile, m.name) for m in metric.declaration.measures}
