"""What a study runs once its corpus has been read, and the files that each job is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from sumlab import __version__
from sumlab.core.folds import FINAL, model_folder
from sumlab.core.plugins.registry import TASKS
from sumlab.methods.base import EQUATIONS, GOLD_SPANS
from sumlab.methods.running.system import StoredOutput, System
from sumlab.tables.parts import FEWEST_LABELLED
from sumlab.text.sentences import SPLITTER
from sumlab.workflow.study import Study

SCORED_PARTS = ("dev", "test")
SWEPT_ON = {"linkers": "spans", "facets": "facets", "summarizers": "references"}
# What is left of a requirement where the system has learned elsewhere.
NEEDED_TO_PREDICT = {"spans": "queries", "facets": "queries", "references": None}


class Plan:
    def __init__(
        self, study: Study, found: Mapping[str, Any], plan_in: Callable[[str], "Plan"]
    ) -> None:
        """`found` comes from `corpora.tables.plan`. `plan_in` gives that of a study's folder."""
        self.study, self.paths, self.systems = study, study.paths, study.systems
        self.found, self._plan_in = found, plan_in
        self.parts = [part for part, count in found["shards"].items() if count]

    def signature(self, part: str) -> str:
        """What a part's scores share. A system's own label adds its folds and seeds."""
        study, config = self.study, self.study.config
        fields = [f"study:{study.name}", f"corpus:{study.corpus_name}"]
        fields[1] += study.source.content and f"#{study.source.content}"
        if whole := self.found["whole"].get(part):
            fields.append(f"slice:{self.found['documents'][part]}-of-{whole}")
        elif config.corpus.limit:
            fields.append(f"slice:first-{config.corpus.limit}")
        fields += [] if config.corpus.abstract else ["abstract:removed"]
        fields += [] if study.source.declaration.has_sentences else [f"splitter:{SPLITTER}"]
        fields += [config.budget.signature, f"validation:{config.validation}"]
        return "|".join([*fields, f"sumlab:{__version__}"])

    # Which systems run

    @cached_property
    def scored(self) -> list[System]:
        found = [s for s in self.study.listed if s.task and not self.lacking(s)]
        found += [system for system in self.systems.values() if system.protocol == "topline"]
        if "spans" in self.found["capabilities"]:
            found.append(self.systems[GOLD_SPANS.path])
        has_documents = any(map(self.shards, SCORED_PARTS))
        return sorted(found, key=lambda s: (s.family not in TASKS, s.id)) if has_documents else []

    @cached_property
    def trained(self) -> list[System]:
        """The systems whose models learn from this corpus."""
        running = (s for s in self.systems.values() if s.task and not self.lacking(s))
        return [s for s in self.study.lineage(*running) if s.model and not s.trained_in]

    @property
    def is_cross_validated(self) -> bool:
        return self.study.training_part == "dev" and any(s.fold_models for s in self.trained)

    def lacking(self, system: System) -> str:
        """Why a system cannot run on this corpus; empty if it can."""
        return next(filter(None, map(self._lacked_by, self.study.lineage(system))), "")

    def _lacked_by(self, system: System) -> str:
        required: list[str | None] = list(system.requires)
        if system.trained_in:
            home = self._plan_in(system.trained_in)
            if reason := home.lacking(home.systems[system.id.owner_of_model.path]):
                return f"it cannot be trained on {home.study.key}, where {reason}"
            required = [NEEDED_TO_PREDICT.get(name, name) for name in system.requires]
        missing = [name for name in required if name and name not in self.found["capabilities"]]
        return system.left_out or (self._why_no(missing[0]) if missing else "")

    def _why_no(self, capability: str) -> str:
        count = self.found["labelled"].get(capability)
        if count is None or (
            capability != "references" and "queries" not in self.found["capabilities"]
        ):
            return f"the corpus has no {capability}"
        if not self.found["documents"][self.study.training_part]:
            return "the corpus has no documents to learn from, only ones to test or to summarize"
        return (
            f"learning needs {FEWEST_LABELLED} training documents with {capability}, "
            f"and the corpus has {count}"
        )

    def can_choose(self, sweep: System) -> bool:
        return SWEPT_ON[sweep.family] in self.found["gold_to_choose_on"]

    # Which documents a server is asked about

    def spares_train(self, system: System, part: str) -> bool:
        """Whether a system leaves the train split out of a part, as it would be paid for."""
        asking = {each.path for each in self.study.lineage(system) if each.asks_server}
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
            if system.learns_from and not self.lacking(system):
                needed += system.training_inputs.values()
            if not self.found["has_validation_split"] and not system.trained_in:
                needed += system.candidates if system.candidates and self.can_choose(system) else []
        return {each.path for each in self.study.lineage(*(self.systems[path] for path in needed))}

    # Where their outputs lie

    def shards(self, part: str) -> range:
        return range(self.found["shards"][part])

    def stored(self, path: str, parts: Sequence[str], shard: object = None) -> StoredOutput:
        """A system's output on all of some parts, or on one shard."""
        system = self.systems[path]
        if system.family == "vectors":
            return StoredOutput(system, [[str(model_folder(system.model, system.model_seeds[0]))]])
        places = [(p, n) for p in parts for n in (self.shards(p) if shard is None else [shard])]
        return StoredOutput(
            system,
            [
                [f"{self.paths.shard(each.batch, *place)}/{each.name}.parquet" for place in places]
                for each in map(self.systems.__getitem__, system.candidates or [path])
            ],
        )

    def to_fit(self, batch: str) -> dict[str, StoredOutput]:
        """What meets each of a batch's needs in fitting."""
        system = self.study.batch(batch)[0]
        return {n: self.stored(p, system.learns_from) for n, p in system.training_inputs.items()}

    def to_predict(self, batch: str, part: str, shard: object) -> dict[str, StoredOutput]:
        system = self.study.batch(batch)[0]
        return {need: self.stored(path, [part], shard) for need, path in system.inputs.items()}

    def to_score(self, part: str, shard: object = None, family: str = "") -> list[StoredOutput]:
        systems = [system for system in self.scored if family in ("", system.family)]
        return [self.stored(s.path, [part], shard) for s in systems if part in self.scored_parts(s)]

    def on_scored_parts(self, system: System) -> StoredOutput:
        return self.stored(system.path, self.scored_parts(system))

    def to_choose_among(self, sweep: str) -> list[list[StoredOutput]]:
        """For each shard, the candidates' outputs. There are none where it has no gold."""
        system, part = self.systems[sweep], self.found["choosing_part"]
        shards = self.shards(part) if self.can_choose(system) else ()
        return [[self.stored(path, [part], n) for path in system.candidates] for n in shards]

    def gold_of_equations(self, part: str, shard: object) -> list[StoredOutput]:
        systems = [system for system in self.scored if system.path == EQUATIONS.path]
        return [self.stored(p, [part], shard) for s in systems for p in s.training_inputs.values()]

    # Where their models lie

    def models(self, system: System, part: str) -> dict[str, list[int]]:
        """The folders of the models that serve a part, each with its seed and fold."""
        root, folds = system.models_for(part == self.study.training_part), [FINAL]
        if root != system.model:
            folds = list(range(min(self.study.config.folds, self.found["documents"][part])))
        pairs = [[seed, fold] for seed in system.model_seeds for fold in folds]
        return {str(model_folder(root, *pair)): pair for pair in pairs}

    def fitted(self, system: System, part: str) -> list[str]:
        """The outputs of the jobs that fit those models."""
        root = system.models_for(part == self.study.training_part)
        if system.fit_apart or not root:
            return list(self.models(system, part))
        shares_jobs = system.batch != system.path
        return [str(Path(root).parent) if shares_jobs else root]

    def models_to_fit(self, batch: str, part: str, model: str = "") -> list[dict[str, list[int]]]:
        """For each of a batch's systems: all of a part's, or the one that `model` names."""
        everything = (self.models(system, part) for system in self.study.batch(batch))
        return [
            {f: pair for f, pair in each.items() if not model or f.endswith(f"/{model}")}
            for each in everything
        ]

    def folds(self, batch: str, part: str) -> list[str]:
        by_fold = part == self.study.training_part and self.study.batch(batch)[0].fold_models
        return [self.paths.folds] if by_fold else []


def sources(outputs: Mapping[str, StoredOutput] | Iterable[StoredOutput]) -> list[str]:
    """What a job must wait for, to read these."""
    several = outputs.values() if isinstance(outputs, Mapping) else outputs
    return list(dict.fromkeys(path for stored in several for path in stored.sources()))
