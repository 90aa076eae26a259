"""A study of one corpus: its settings, its metrics and its systems."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sumlab.core.budget import Budget
from sumlab.core.counts import Measure
from sumlab.core.errors import InputError, unknown
from sumlab.core.hashing import content_hash, digest
from sumlab.core.system_ids import SystemId
from sumlab.evaluation.metric_specs import MetricSpec, load_metrics, with_precision_and_recall
from sumlab.methods.base import EQUATIONS, Declaration, Method
from sumlab.methods.running.system import System
from sumlab.methods.summarizers import Summarizer
from sumlab.scoring import Scoring
from sumlab.workflow.config import Config, names_systems
from sumlab.workflow.corpus_source import CorpusSource
from sumlab.workflow.entries import Variant
from sumlab.workflow.paths import Paths
from sumlab.workflow.variants import Variants

# What stands for the method of the toplines and the gold spans. It declares and learns nothing.
_FROM_THE_GOLD = Variant(SystemId("", ""), "", Method())


class Study:
    def __init__(self, overlay: Mapping[str, Any], key: str = "", corpora: Collection[str] = ()):
        """In a study of several corpora, `key` is this one's name among them."""
        self.overlay, self.key = overlay, key
        self.source = CorpusSource(overlay, key and f"config.corpora.{key}")
        self.config = config = self.source.config
        self.name = config.study or self.source.name
        self.corpus_name = key or self.source.name
        self.location = f"{self.name}/corpora/{key}" if key else self.name  # under results/
        self.paths = Paths(f"results/{self.location}", config.shard_size)
        entries = [*config.scoring.standard_metrics, *config.scoring.metrics]
        self.asked_metrics = load_metrics(entries, "config.scoring.metrics")
        self.metrics = {m.name: m for m in self.asked_metrics if m.can_score(config.language)}
        self.rated = _rated_measures(config)
        self.objective, self.objective_metric = self._objective(config.scoring.objective)
        self.variants = Variants(config, key, corpora, self.source.path)
        if "position" in overlay or not names_systems(overlay):
            self.variants.supply(SystemId(*EQUATIONS))
        # `resolving.py` fills these.
        self.corpora: Mapping[str, Study] = {}  # the studies of all corpora, by their keys
        self.systems: dict[str, System] = {}  # by their paths

    @property
    def listed(self) -> list[System]:
        """The systems that get a place in the results, in the config's order."""
        places = {id: number for number, id in enumerate(self.variants.listed)}
        found = [s for s in self.systems.values() if replace(s.id, linker="") in places]
        return sorted(found, key=lambda system: places[replace(system.id, linker="")])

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

    # What follows from a system's method

    def variant(self, id: SystemId) -> Variant:
        variants = self.corpora[id.trained_on or self.key].variants
        return variants.get(id.owner_of_model, _FROM_THE_GOLD)

    def allowed_budget(self, id: SystemId) -> Budget:
        """A method's own budget in sentences lifts a word budget that the config did not set."""
        method = self.variant(id).method
        if not isinstance(method, Summarizer):
            return Budget()
        is_lifted = method.sentences and not method.words and "words" not in self.overlay
        return Budget.of(None if is_lifted else self.config.words, self.config.sentences)

    def own_budget(self, id: SystemId) -> Budget | None:
        """What a summarizer really gets. A sweep has its candidates' largest."""
        variant = self.variant(id)
        if not isinstance(variant.method, Summarizer):
            return None
        if variant.candidates:
            return max(filter(None, map(self.own_budget, id.candidates(variant.candidates))))
        return variant.method.asked_budget.within(self.allowed_budget(id))

    def declared_files(self, id: SystemId) -> dict[str, str]:
        """With their hashes. One that comes with the corpus's download may not be there yet."""
        declared = map(str, self.variant(id).declaration.files)
        files = [path for path in declared if not self.source.brings(path)]
        for path in files:
            if not Path(path).exists():
                raise InputError(f"config.{id.family}.{id}: {path}: no such file")
        return {path: content_hash(path) for path in files}

    @property
    def batches(self) -> dict[str, Declaration]:
        """Those that run a method, each with what the method declares."""
        running = (system for system in self.systems.values() if system.method and system.batch)
        return {system.batch: self.variant(system.id).declaration for system in running}

    def is_light(self, batch: str) -> bool:
        """Whether its jobs need no model, no other system and no environment of their own."""
        system = self.batch(batch)[0]
        variant = self.variant(system.id)
        return variant.declaration.environment == "core" and not (system.inputs or variant.learns)

    # What a system learns from, and where its models lie

    def home(self, system: System) -> "Study":
        """The study that trains it."""
        return self.corpora[system.trained_in or self.key]

    def learns_from_examples(self, system: System) -> bool:
        """Of this corpus. Word vectors learn from its texts alone."""
        variant = self.variant(system.id)
        return variant.learns and variant.declaration.cross_validated and not system.trained_in

    def is_cross_validated(self, system: System) -> bool:
        """Whether each training document is predicted by a model that was fitted without it."""
        return self.learns_from_examples(system) and system.protocol != "same-corpus"

    def models_folder(self, system: System, folds_of: str = "") -> str:
        """Of its final models, or of those for a part's folds. Only one that learns has one."""
        variant, home = self.variant(system.id), self.home(system)
        if not variant.learns:
            return ""
        owner = home.systems[system.id.owner_of_model.path]
        if borrowed := home._borrowed_vectors(owner):
            return borrowed
        final_part = "test" if variant.declaration.cross_validated else "all"
        of_its_batch = home.paths.models(owner.batch, folds_of or final_part)
        return of_its_batch if owner.batch == owner.path else f"{of_its_batch}/{owner.name}"

    def choice_file(self, system: System) -> str:
        """Only a sweep has one."""
        return self.home(system).paths.choice(system.id.owner_of_model) if system.candidates else ""

    def _borrowed_vectors(self, system: System) -> str:
        """Another study's, if they are the ones that this study would train."""
        lender = self.config.vectors_from
        if not lender or system.family != "vectors":
            return ""
        for location in (lender, lender + self.location.removeprefix(self.name)):
            stamp = Path("results", location, "models", system.path, "all", "digest.txt")
            if stamp.is_file() and stamp.read_text() == self.model_digest(system):
                return str(stamp.parent)
        return ""

    def model_digest(self, system: System) -> str:
        """Two studies in which this is equal would fit the very same model."""
        corpus = self.source.settings, self.source.content, self.config.validation
        return digest(system.version, corpus, self.config.training_documents)

    # What follows from the config

    @property
    def standard_metrics(self) -> list[MetricSpec]:
        return [metric for metric in self.metrics.values() if metric.is_standard]

    @property
    def asking_servers(self) -> list[str]:
        """The names of the systems and metrics whose requests may cost money."""
        ids = (system.id for system in self.systems.values())
        systems = [id.name for id in ids if self.variant(id).asks_server]
        metrics = [name for name, each in self.metrics.items() if each.declaration.asks_server]
        return list(dict.fromkeys([*systems, *metrics]))

    @property
    def other_corpora(self) -> dict[str, Paths]:
        """Those that some system is trained on, by name."""
        keys = sorted({system.trained_in for system in self.systems.values()} - {""})
        return {key: self.corpora[key].paths for key in keys}

    @property
    def scoring(self) -> Scoring:
        scoring = self.config.scoring.rules
        if scoring.stopwords == "corpus":
            return scoring.model_copy(update={"stopwords": self.paths.stopwords})
        return scoring

    @property
    def queries_from_references(self) -> bool:
        return self.source.declaration.queries_from_references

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
