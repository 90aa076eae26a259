"""What a study runs once its corpus has been read, and where a job finds what it needs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from sumlab import __version__
from sumlab.core.plugins.registry import TASKS
from sumlab.evaluation.design import Design
from sumlab.methods.base import EQUATIONS, GOLD_SPANS
from sumlab.methods.running.stored import StoredModels, StoredOutput
from sumlab.methods.running.system import System
from sumlab.tables.parts import FEWEST_LABELLED, SCORED_PARTS, training_part
from sumlab.text.sentences import SPLITTER
from sumlab.workflow.design import design_of
from sumlab.workflow.jobs import ShardId
from sumlab.workflow.record import study_record
from sumlab.workflow.study import Study

SWEPT_ON = {"linkers": "spans", "facets": "facets", "summarizers": "references"}
# What is left of a requirement where the system has learned elsewhere.
NEEDED_TO_PREDICT = {"spans": "queries", "facets": "queries", "references": None}

# Gives what `corpora/preparing/capabilities.py` found in a study's corpus.
Findings = Callable[[Study], Mapping[str, Any]]


def plans_of(studies: Iterable[Study], findings: Findings) -> dict[str, "Plan"]:
    """By the keys of their corpora."""
    plans: dict[str, Plan] = {}
    plans |= {study.key: Plan(study, findings, plans) for study in studies}
    return plans


class Plan:
    def __init__(self, study: Study, findings: Findings, corpora: Mapping[str, "Plan"]) -> None:
        self.study, self.paths, self.systems = study, study.paths, study.systems
        self.corpora, self._findings = corpora, findings

    @cached_property
    def found(self) -> Mapping[str, Any]:
        """A job that asks for this, directly or not, waits until the corpus has been read."""
        return self._findings(self.study)

    @cached_property
    def design(self) -> Design:
        return design_of(self.study)

    def record(self) -> dict[str, Any]:
        return study_record(self)

    def signature(self, part: str) -> str:
        """What a part's scores share. A system's own label adds its folds and seeds."""
        study, config = self.study, self.study.config
        fields = [f"study:{study.name}", f"corpus:{study.corpus_name}"]
        fields[1] += study.source.content and f"#{study.source.content}"
        if config.corpus.hub:
            name = (
                "" if study.source.path else config.corpus.hub
            )  # a clone's path is the user's own
            hub = {"hub": name, "config": config.corpus.config, "revision": self.found["revision"]}
            fields += [f"{key}:{value}" for key, value in hub.items() if value]
        if whole := self.found["whole"].get(part):
            fields.append(f"slice:{self.found['documents'][part]}-of-{whole}")
        elif config.corpus.limit:
            fields.append(f"slice:first-{config.corpus.limit}")
        fields += [] if config.corpus.abstract else ["abstract:removed"]
        fields += [] if study.source.declaration.has_sentences else [f"splitter:{SPLITTER}"]
        fields += [config.budget.signature, f"validation:{self.validation}"]
        return "|".join([*fields, f"sumlab:{__version__}"])

    # What follows from the validation

    @property
    def validation(self) -> str:
        return self.study.config.validation or self.found["default_validation"]

    @property
    def training_part(self) -> str:
        return training_part(self.validation)

    def learns_from(self, system: System) -> list[str]:
        """The parts of this corpus whose examples its `fit` gets."""
        if not self.study.learns_from_examples(system):
            return []
        if system.family != EQUATIONS.family:
            return [self.training_part]
        # Equations are chosen on the validation split. The paper's protocol fits them on all.
        with_test = system.protocol == "same-corpus" and self.study.config.score_test
        return ["train", "dev", "test"] if with_test else ["train", "dev"]

    def signed(self, system: System) -> System:
        """With its whole signature, as jobs and the record must have it."""
        labels = {*system.labels, *self._validation_labels(system)}
        return system.model_copy(update={"labels": tuple(sorted(labels))})

    def batch(self, path: str) -> list[System]:
        return list(map(self.signed, self.study.batch(path)))

    def _validation_labels(self, system: System) -> set[str]:
        labels = set()
        for each in self.study.lineage(system):
            home = self.corpora[each.trained_in] if each.trained_in else self
            if each.trained_in:
                labels.add(f"train:{each.trained_in}-{home.validation}")
            if each.trained_in or each.id.linker:
                labels |= home._validation_labels(home.systems[each.id.owner_of_model.path])
            elif self.study.learns_from_examples(each) and self.validation == "cross":
                labels.add(f"folds:{self.study.config.folds}")
        return labels

    # The parts of the corpus

    @property
    def parts(self) -> list[str]:
        """Those that have documents."""
        return [part for part, count in self.found["shards"].items() if count]

    def shards(self, part: str) -> range:
        return range(self.found["shards"][part])

    def shard(self, part: str, number: int) -> ShardId:
        most = self.study.config.most_of_train if part == "train" else None
        return ShardId(part, number, self.paths.shard_size or self.found["shard_size"], most)

    def gathered_parts(self, path: str) -> list[str]:
        """Those that a table of features or toplines covers."""
        has_train = self.study.config.export_train or path in self._needed_on_train
        return [part for part in self.parts if part != "train" or has_train]

    @property
    def reported_part(self) -> str:
        """The one that the findings are drawn from."""
        has_test_set = self.shards("test") and self.found["has_test_set"]
        return "dev" if self.shards("dev") and not has_test_set else "test"

    # Which systems run

    @cached_property
    def scored(self) -> list[System]:
        found = [s for s in self.study.listed if s.task and not self.lacking(s)]
        found += [system for system in self.systems.values() if system.protocol == "topline"]
        has_spans = self.study.config.runs or any(s.family in ("linkers", "facets") for s in found)
        if has_spans and "spans" in self.found["capabilities"]:
            found.append(self.systems[GOLD_SPANS.path])
        has_documents = any(map(self.shards, SCORED_PARTS))
        return sorted(found, key=lambda s: (s.family not in TASKS, s.id)) if has_documents else []

    @cached_property
    def trained(self) -> list[System]:
        """The systems whose models learn from this corpus."""
        running = (s for s in self.systems.values() if s.task and not self.lacking(s))
        own = (system for system in self.study.lineage(*running) if not system.trained_in)
        return [system for system in own if self.study.variant(system.id).learns]

    @property
    def is_cross_validated(self) -> bool:
        has_folds = any(map(self.study.is_cross_validated, self.trained))
        return has_folds and self.training_part == "dev"

    def lacking(self, system: System) -> str:
        """Why a system cannot run on this corpus; empty if it can."""
        return next(filter(None, map(self._lacked_by, self.study.lineage(system))), "")

    def _lacked_by(self, system: System) -> str:
        requires = self.study.variant(system.id).declaration.requires
        required: list[str | None] = list(requires)
        if system.trained_in:
            home = self.corpora[system.trained_in]
            if reason := home.lacking(home.systems[system.id.owner_of_model.path]):
                return f"it cannot be trained on {system.trained_in}, where {reason}"
            required = [NEEDED_TO_PREDICT.get(name, name) for name in requires]
        missing = [name for name in required if name and name not in self.found["capabilities"]]
        return self._why_no(missing[0]) if missing else ""

    def _why_no(self, capability: str) -> str:
        count = self.found["labelled"].get(capability)
        if count is None or (
            capability != "references" and "queries" not in self.found["capabilities"]
        ):
            return f"the corpus has no {capability}"
        if not self.found["documents"][self.training_part]:
            return "the corpus has no documents to learn from, only ones to test or to summarize"
        return (
            f"learning needs {FEWEST_LABELLED} training documents with {capability}, "
            f"and the corpus has {count}"
        )

    def can_choose(self, sweep: System) -> bool:
        return SWEPT_ON[sweep.family] in self.found["gold_to_choose_on"]

    def sweep_warnings(self) -> list[str]:
        found = []
        for sweep in self.scored:
            if sweep.candidates and not sweep.trained_in and not self.can_choose(sweep):
                others = [self.systems[path].params for path in sweep.candidates]
                swept = [k for k, v in sweep.params.items() if any(o[k] != v for o in others)]
                first = ", ".join(f"{key} = {sweep.params[key]}" for key in swept)
                found.append(
                    f"{sweep.name} takes its first setting, {first}, as too few documents "
                    f"have gold {SWEPT_ON[sweep.family]} to choose one by."
                )
        return found

    # Which documents a server is asked about

    def spares_train(self, system: System, part: str) -> bool:
        """Whether a system leaves the train split out of a part, as it would be paid for."""
        lineage = self.study.lineage(system)
        asking = {each.path for each in lineage if self.study.variant(each.id).asks_server}
        return self._can_spare(part) and bool(asking and asking - self._needed_on_train)

    def scored_parts(self, system: System) -> list[str]:
        """A score on some of a part's documents could not be set beside the other systems'."""
        return [part for part in SCORED_PARTS if not self.spares_train(system, part)]

    def added_metrics(self, part: str) -> list[str]:
        """The names of those that score a part in jobs of their own."""
        return [
            name
            for name, metric in self.study.metrics.items()
            if not (
                metric.is_standard or (metric.declaration.asks_server and self._can_spare(part))
            )
        ]

    def _can_spare(self, part: str) -> bool:
        return part == "dev" and self.found["can_spare_train"]

    @cached_property
    def _needed_on_train(self) -> set[str]:
        """The systems that another learns from, or that only the train split can choose among."""
        needed: list[str] = []
        for system in self.systems.values():
            if self.learns_from(system) and not self.lacking(system):
                needed += system.training_inputs.values()
            if not self.found["has_validation_split"] and not system.trained_in:
                needed += system.candidates if system.candidates and self.can_choose(system) else []
        return {each.path for each in self.study.lineage(*(self.systems[path] for path in needed))}

    # Where their outputs lie

    def stored(self, path: str, parts: Sequence[str], shard: int | None = None) -> StoredOutput:
        """A system's output on all of some parts, or on one shard."""
        system = self.signed(self.systems[path])
        if system.family == "vectors" and (models := self.models(system, "all")):
            return StoredOutput(system, [[str(models.path(models.seeds[0]))]])
        places = [(p, n) for p in parts for n in (self.shards(p) if shard is None else [shard])]
        by_candidate = [
            [f"{self.paths.shard(each.batch, *place)}/{each.name}.parquet" for place in places]
            for each in map(self.systems.__getitem__, system.candidates or [path])
        ]
        return StoredOutput(system, by_candidate, self.study.choice_file(system))

    def to_score(self, part: str, shard: int | None = None, family: str = "") -> list[StoredOutput]:
        systems = [system for system in self.scored if family in ("", system.family)]
        return [self.stored(s.path, [part], shard) for s in systems if part in self.scored_parts(s)]

    def predictions(self, family: str = "") -> list[StoredOutput]:
        """Each scored system's output on all the parts that it is scored on."""
        systems = [s for s in self.scored if family in ("", s.family) and s.path != GOLD_SPANS.path]
        return [self.stored(system.path, self.scored_parts(system)) for system in systems]

    # Where their models lie

    def models(self, system: System, part: str) -> StoredModels | None:
        """Those that predict a part, if the system learns."""
        study = self.study
        by_fold = part == self.training_part and study.is_cross_validated(system)
        if not (folder := study.models_folder(system, part if by_fold else "")):
            return None
        # A classifier's models do not depend on the seeds of the linker whose spans it labels.
        seeds = study.home(system).systems[system.id.owner_of_model.path].seeds
        if not by_fold:
            return StoredModels(folder, seeds)
        count = min(study.config.folds, self.found["documents"][part])
        return StoredModels(folder, seeds, list(range(count)))

    def fitted(self, system: System, part: str) -> list[str]:
        """The outputs of the jobs that fit those models."""
        if not (models := self.models(system, part)):
            return []
        if self.study.variant(system.id).declaration.fit_apart:
            return [str(models.path(*each)) for each in models.seeds_and_folds()]
        shares_jobs = system.batch != system.path
        return [str(Path(models.folder).parent) if shares_jobs else models.folder]
