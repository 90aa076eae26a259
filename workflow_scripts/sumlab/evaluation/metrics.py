"""The metrics that a study scores summaries with, and the measures of every task."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import content_hash, digest
from sumlab.core.validation import validate
from sumlab.engine.codehash import code_hash
from sumlab.engine.registry import plugin_class, plugin_file
from sumlab.engine.userscode import running
from sumlab.metrics import Metric, MetricDeclaration
from sumlab.position.formula import ERRORS
from sumlab.sharedtask.measures import FACETS, LINKING, OFFICIAL_SUMMARIES
from sumlab.study.config import NAME_PATTERN, Config, Entry


@dataclass(frozen=True)
class StudyMetric:
    name: str
    reference: str  # a built-in metric's name, or a file
    metric: Metric
    is_standard: bool  # the standard ones share a job; each other one has its own

    @cached_property
    def declaration(self) -> MetricDeclaration:
        with running(f"config.scoring.metrics.{self.name}", self.reference):
            return self.metric.declare()

    @cached_property
    def spec(self) -> dict[str, Any]:
        """All that a job is told of the metric."""
        spec = {
            "name": self.name,
            "metric": self.reference,
            "params": self.metric.model_dump(mode="json"),
            "code": code_hash(plugin_file("metrics", self.reference)),
            "files": [content_hash(file) for file in self.declaration.files],
        }
        return spec | {
            "signature": "" if self.is_standard else f"metric:{self.name}#{digest(spec)}"
        }


class Metrics:
    def __init__(self, config: Config) -> None:
        self.by_name: dict[str, StudyMetric] = {}
        self.left_out: list[str] = []
        for entry in (*config.scoring.standard_metrics, *config.scoring.metrics):
            found = _load(entry, entry in config.scoring.standard_metrics)
            if config.language in (found.declaration.languages or [config.language]):
                self._add(found)
            elif not found.is_standard:
                self.left_out.append(found.name)
        self.objective, self.objective_metric = self._objective(config.scoring.objective)
        self._check_published(config)

    def _check_published(self, config: Config) -> None:
        measures = {m.name: m for m in self.measures()["summarization"]}
        for row in config.published:
            for name, value in (row.model_extra or {}).items():
                where = f"config.published.{row.name}"
                if name not in measures:
                    raise InputError(f"{where}: {unknown('measure', name, measures)}")
                if name.endswith("_f1") and value > 1:
                    raise InputError(f"{where}: {name} is from 0 to 1; write {value / 100:.4g}")

    def standard(self) -> list[StudyMetric]:
        return [metric for metric in self.by_name.values() if metric.is_standard]

    def added(self) -> list[StudyMetric]:
        return [metric for metric in self.by_name.values() if not metric.is_standard]

    def measures(self) -> dict[str, list[Measure]]:
        """For each task, in the order of the report's columns. The first ranks the systems."""
        declared = [m for metric in self.by_name.values() for m in metric.declaration.measures]
        scores_first = sorted([*declared, *OFFICIAL_SUMMARIES], key=lambda m: not m.tested)
        return {
            "summarization": list(dict.fromkeys([self.objective, *scores_first])),
            "linking": list(LINKING),
            "facets": list(FACETS),
            "position": list(ERRORS),
        }

    def _add(self, new: StudyMetric) -> None:
        for other in self.by_name.values():
            if other.name == new.name:
                raise InputError(f"config.scoring.metrics: two metrics are named '{new.name}'")
            if shared := _columns(other) & _columns(new):
                raise InputError(
                    f"config.scoring.metrics: {other.name} and {new.name} both have a measure "
                    f"'{min(shared)[1]}'"
                )
        self.by_name[new.name] = new

    def _objective(self, name: str) -> tuple[Measure, StudyMetric]:
        choices = {
            measure.name: (measure, metric)
            for metric in self.by_name.values()
            if metric.declaration.profile == "corrected"
            for declared in metric.declaration.measures
            if declared.tested
            for measure in _with_precision_and_recall(declared)
        }
        if name not in choices:
            raise InputError(f"config.scoring.objective: {unknown('measure', name, choices)}")
        return choices[name]


def _load(entry: Entry, is_standard: bool) -> StudyMetric:
    where = "config.scoring.metrics"
    params: dict[str, Any] = {"metric": entry} if isinstance(entry, str) else dict(entry)
    if "metric" not in params:
        raise InputError(f"{where}: the entry {entry} names no metric")
    reference = str(params.pop("metric"))
    name = str(params.pop("name", Path(reference).stem))
    if not re.match(NAME_PATTERN, name):
        raise InputError(f"{where}: '{name}' cannot be a name; use letters, digits and _.+-")
    try:
        kind = plugin_class("metrics", reference)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    if kind.declare is Metric.declare:
        raise InputError(f"{where}: {reference} needs a `declare` that names its measures")
    found = StudyMetric(name, reference, validate(kind, params, f"{where}.{name}"), is_standard)
    for file in found.declaration.files:
        if not Path(file).exists():
            raise InputError(f"{where}.{name}: {file}: no such file")
    return found


def _columns(metric: StudyMetric) -> set[tuple[str, str]]:
    return {(metric.declaration.profile, m.name) for m in metric.declaration.measures}


def _with_precision_and_recall(measure: Measure) -> list[Measure]:
    if not measure.name.endswith("_f1"):
        return [measure]
    stem = measure.name.removesuffix("_f1")
    sides = ("precision", "recall")
    return [measure, *(Measure(f"{stem}_{side}", f"{measure.label} {side}") for side in sides)]
