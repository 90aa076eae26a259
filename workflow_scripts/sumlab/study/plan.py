"""What a study runs, once its corpus has been read."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from sumlab.core.folds import FINAL, model_folder
from sumlab.corpora.tables.parts import FEWEST_LABELLED
from sumlab.engine.registry import TASKS
from sumlab.method.identity import SystemId
from sumlab.study.catalog import EQUATIONS, GOLD_SPANS, TOPLINE_SUMMARIES, TOPLINES
from sumlab.study.study import Study
from sumlab.study.systems import System

SCORED_PARTS = ("dev", "test")
SWEPT_ON = {"linkers": "spans", "facets": "facets", "summarizers": "references"}
# What is left of a requirement where the system has learned elsewhere.
NEEDED_TO_PREDICT = {"spans": "queries", "facets": "queries", "references": None}


class Plan:
    def __init__(
        self, study: Study, found: Mapping[str, Any], plan_of: Callable[[Study], "Plan"]
    ) -> None:
        """`found` comes from `corpora.tables.plan`. `plan_of` gives another corpus's plan."""
        self.study, self.paths, self.catalog = study, study.paths, study.catalog
        self.found, self.plan_of = found, plan_of
        self.choosing_part: str = found["choosing_part"]
        self.parts = [part for part, count in found["shards"].items() if count]

    def shards(self, part: str) -> range:
        return range(self.found["shards"][part])

    def shard_files(self, id: SystemId, *parts: str) -> list[str]:
        return [
            self.paths.shard(id, part, number) for part in parts for number in self.shards(part)
        ]

    def scored(self, part: str) -> list[SystemId]:
        """The systems that are run on a part and scored."""
        return self._runnable if self.shards(part) else []

    def used(self, family: str) -> list[SystemId]:
        """The systems of a family that the scored ones depend on."""
        scored = self.scored("dev") or self.scored("test")
        return sorted({n for id in scored for n in self.catalog.lineage(id) if n.family == family})

    @cached_property
    def _runnable(self) -> list[SystemId]:
        listed = [system.id for family in TASKS for system in self.catalog.listed(family)]
        ids = [id for id in listed if not self.lacking(id)]
        if self.study.config.topline:
            ids += TOPLINE_SUMMARIES
        if "spans" in self.found["capabilities"]:
            ids.append(GOLD_SPANS)
        return sorted(ids)

    def lacking(self, id: SystemId) -> str:
        """Why a system cannot run on this corpus; empty if it can."""
        return next(filter(None, map(self._lacked_by, self.catalog.ancestors(id))), "")

    def _lacked_by(self, system: System) -> str:
        if system.id in self.catalog.left_out:
            return self.catalog.left_out[system.id]
        required: list[str | None] = list(system.declaration.requires)
        if self.catalog.trained_elsewhere(system):
            home = self.plan_of(self.study.home_of(system.id))
            if reason := home.lacking(system.id.owner_of_model):
                return f"it cannot be trained on {system.train_on}, where {reason}"
            required = [NEEDED_TO_PREDICT.get(name, name) for name in system.declaration.requires]
        missing = [name for name in required if name and name not in self.found["capabilities"]]
        chooses_here = system.candidates and not self.catalog.trained_elsewhere(system)
        if chooses_here and SWEPT_ON[system.id.family] not in self.found["gold_to_choose_on"]:
            missing.append(SWEPT_ON[system.id.family])
        return self._why_no(missing[0]) if missing else ""

    def _why_no(self, capability: str) -> str:
        count = self.found["labelled"].get(capability)
        if count is None or (
            capability != "references" and "queries" not in self.found["capabilities"]
        ):
            return f"the corpus has no {capability}"
        if not self.found["documents"][self.study.training_part]:
            return "the corpus has no documents to learn from, only ones to test or to summarize"
        if count >= FEWEST_LABELLED:
            return f"fewer than {FEWEST_LABELLED} validation documents have {capability}"
        return (
            f"learning needs {FEWEST_LABELLED} training documents with {capability}, "
            f"and the corpus has {count}"
        )

    def notes(self) -> dict[str, list[str]]:
        """For each reason, what it leaves out."""
        notes: dict[str, list[str]] = {}
        config = self.study.config
        for family in TASKS:
            for system in self.catalog.listed(family):
                if reason := self.lacking(system.id):
                    notes.setdefault(reason, []).append(system.id.path)
        if config.position and config.topline and not self.learns_equations:
            notes.setdefault(self._why_no("references"), []).append("position equations")
        for name in self.study.metrics.left_out:
            reason = f"the language '{config.language}' is not supported"
            notes.setdefault(reason, []).append(f"metrics/{name}")
        return notes

    @property
    def learns_equations(self) -> bool:
        config = self.study.config
        return bool(
            config.position and config.topline and "references" in self.found["capabilities"]
        )

    def toplines_for_equations(self) -> list[str]:
        position = self.study.config.position
        same_corpus = position and position.protocol == "same-corpus"
        return self.shard_files(TOPLINES, "train", "dev", *(["test"] if same_corpus else []))

    def seeds_and_folds(self, id: SystemId, fitted_for: str) -> list[list[int]]:
        """One pair for each of the models that serve a part."""
        seeds = self.study.home_of(id).spec(id.owner_of_model)["seeds"]
        if fitted_for in ("test", "all"):
            return [[seed, FINAL] for seed in seeds]
        folds = min(self.study.config.folds, self.found["documents"][fitted_for])
        return [[seed, fold] for seed in seeds for fold in range(folds)]

    def model_folders(self, id: SystemId, part: str) -> list[str]:
        """One for each job that fits models for a part."""
        root = self.study.models(id, part)
        if not self.catalog.systems[id].declaration.fit_apart:
            return [root]
        pairs = self.seeds_and_folds(id, self.study.fitted_for(id, part))
        return [str(model_folder(root, seed, fold)) for seed, fold in pairs]

    def output_files(self, id: SystemId, part: str, shards: list[object]) -> list[str]:
        """What a job must read to get a system's output on some shards."""
        if id.family == EQUATIONS.family:
            return [self.study.home_of(id).paths.equations(self.study.fitted_for(id, part))]
        if id.family == "vectors":
            return self.model_folders(id, part)
        return [self.paths.shard(id, part, number) for number in shards]
