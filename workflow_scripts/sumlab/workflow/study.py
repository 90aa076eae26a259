"""A study of one corpus: its settings, its metrics and its systems."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import digest
from sumlab.evaluation.metric_specs import MetricSpec, load_metrics, with_precision_and_recall
from sumlab.methods.running.system import System
from sumlab.scoring import Scoring
from sumlab.tables.parts import training_part
from sumlab.workflow.config import Config, load_config
from sumlab.workflow.corpus_source import CorpusSource
from sumlab.workflow.paths import Paths
from sumlab.workflow.variants import Variants


class Study:
    def __init__(self, overlay: Mapping[str, Any], key: str = "", corpora: Collection[str] = ()):
        """In a study of several corpora, `key` is this one's name among them."""
        self.overlay, self.key = overlay, key
        self.source = CorpusSource(overlay, key and f"config.corpora.{key}")
        self.why_not_published = _why_not_published(self.source, "published" in overlay)
        dropped: dict[str, Any] = {"published": []} if self.why_not_published else {}
        self.config = config = self.source.config.model_copy(update=dropped)
        self.name = config.study or self.source.name
        self.corpus_name = key or self.source.name
        self.location = f"{self.name}/corpora/{key}" if key else self.name  # under results/
        self.paths = Paths(f"results/{self.location}", config.shard_size)
        self.training_part = training_part(config.validation)
        entries = [*config.scoring.standard_metrics, *config.scoring.metrics]
        self.asked_metrics = load_metrics(entries, "config.scoring.metrics")
        self.metrics = {m.name: m for m in self.asked_metrics if m.can_score(config.language)}
        self.rated = _rated_measures(config)
        self.objective, self.objective_metric = self._objective(config.scoring.objective)
        self.variants = Variants(config, key, corpora, self.source.path)
        # `resolving.py` fills these. The listed systems get a place in the results.
        self.systems: dict[str, System] = {}
        self.listed: list[System] = []

    def batch(self, path: str) -> list[System]:
        return [system for system in self.systems.values() if system.batch == path]

    def lineage(self, *systems: System) -> list[System]:
        """The systems, and everything that they depend on in this corpus."""
        found = {system.path: system for system in systems}
        waiting = list(systems)
        while waiting:
            for part in waiting.pop().parts:
                if part not in found:
                    found[part] = self.systems[part]
                    waiting.append(found[part])
        return list(found.values())

    def model_digest(self, system: System) -> str:
        """Two studies in which this is equal would fit the very same model."""
        corpus = self.source.settings, self.source.content, self.config.validation
        return digest(system.version, corpus, self.config.training_documents)

    @property
    def standard_metrics(self) -> list[MetricSpec]:
        return [metric for metric in self.metrics.values() if metric.is_standard]

    @property
    def asking_servers(self) -> list[str]:
        """The names of the systems and metrics whose requests may cost money."""
        systems = [system.id.name for system in self.systems.values() if system.asks_server]
        metrics = [name for name, each in self.metrics.items() if each.declaration.asks_server]
        return list(dict.fromkeys([*systems, *metrics]))

    @property
    def other_corpora(self) -> dict[str, Paths]:
        """Those that some system is trained on, by name."""
        folders = sorted({system.trained_in for system in self.systems.values()} - {""})
        return {Path(folder).name: Paths(folder, self.config.shard_size) for folder in folders}

    @property
    def scoring(self) -> Scoring:
        scoring = self.config.scoring.rules
        if scoring.stopwords == "corpus":
            own_list = f"{self.paths.folder}/corpus/stopwords.txt"
            return scoring.model_copy(update={"stopwords": own_list})
        return scoring

    @property
    def with_unreferenced(self) -> bool:
        """Whether it has a metric for documents without a reference."""
        added = (metric.declaration for metric in self.metrics.values() if not metric.is_standard)
        return any(not each.needs_references for each in added)

    def _objective(self, name: str) -> tuple[Measure, MetricSpec]:
        choices = {
            measure.name: (measure, metric)
            for metric in self.metrics.values()
            if metric.declaration.profile == "corrected"
            for declared in metric.declaration.measures
            if declared.tested
            for measure in with_precision_and_recall(declared)
        }
        if name not in choices:
            raise InputError(f"config.scoring.objective: {unknown('measure', name, choices)}")
        return choices[name]


def _rated_measures(config: Config) -> list[Measure]:
    if not config.judgments:
        return []
    from sumlab.judgments.filled_sheets import measure_of, read_ratings

    ratings = read_ratings(config.judgments, config.rating.encoding)
    criteria = {name for row in ratings for name in row.numbers}
    return list(map(measure_of, sorted(criteria)))


def _why_not_published(source: CorpusSource, are_the_users: bool) -> str:
    """Published figures compare only under their own protocol. Of a user's, sumlab knows none."""
    config, usual = source.config, load_config(source.declaration.usual)
    differences = {"the study has a slice of the corpus": config.corpus.limit is not None}
    if not are_the_users:
        differences |= {
            "the abstracts are removed": not config.corpus.abstract,
            f"their budget is {usual.budget}": config.budget != usual.budget,
            f"their validation is {usual.validation}": config.validation != usual.validation,
            "their scoring is another": config.scoring.rules != usual.scoring.rules,
        }
    return next((why for why, differs in differences.items() if differs and config.published), "")
