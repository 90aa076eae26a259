"""The jobs that fit and run methods, and that gather what they give."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sumlab.core.plugins.code_hash import code_hash
from sumlab.core.plugins.registry import plugin_file
from sumlab.core.resources import Resources
from sumlab.methods.base import EQUATIONS
from sumlab.methods.running.stored import StoredModels, StoredOutput, sources
from sumlab.methods.running.system import System
from sumlab.tables.parts import SCORED_PARTS
from sumlab.workflow.jobs import Job, ShardId

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan


@dataclass(frozen=True)
class FitJob(Job):
    documents: str
    systems: list[System]  # one batch, so they have the same needs
    models: list[StoredModels]  # for each of them
    needs: Mapping[str, StoredOutput]
    learns_from: list[str]  # parts of the corpus
    most_documents: int
    queries_from_references: bool
    digest: str  # by which another study may borrow the model

    @property
    def plugins(self) -> list[str]:
        return [system.method for system in self.systems]

    @classmethod
    def of(cls, plan: Plan, batch: str, part: str, model: str = "") -> FitJob:
        """For all the models that predict a part, or for the one that `model` names."""
        study, paths, systems = plan.study, plan.paths, plan.batch(batch)
        models = [found for system in systems if (found := plan.models(system, part))]
        if model:
            models = [each.only(model) for each in models]
        needs = _needs_in_fitting(plan, systems[0])
        inputs = [*paths.corpus_with_gold("dev"), paths.file("corpus/background.parquet")]
        inputs += [paths.copies, *_folds_for(plan, models[0]), *sources(needs.values())]
        return cls(
            documents=paths.documents,
            systems=systems,
            models=models,
            needs=needs,
            learns_from=plan.learns_from(systems[0]),
            most_documents=study.config.training_documents,
            queries_from_references=study.queries_from_references,
            digest=study.model_digest(systems[0]) if part == "all" else "",
            inputs=inputs,
            resources=_resources_for_fitting(plan, systems),
        )


@dataclass(frozen=True)
class PredictJob(Job):
    """No gold is among its inputs, unless the systems name it under `needs`."""

    documents: str
    shard: ShardId
    systems: list[System]  # one batch, so they have the same needs
    models: list[StoredModels | None]  # for each of them
    needs: Mapping[str, StoredOutput]
    sparing_train: list[str]  # the names of those that leave the train split out

    @property
    def plugins(self) -> list[str]:
        return [system.method for system in self.systems]

    @classmethod
    def of(cls, plan: Plan, batch: str, part: str, shard: str) -> PredictJob:
        paths, systems = plan.paths, plan.batch(batch)
        models = [plan.models(system, part) for system in systems]
        providers = systems[0].inputs.items()
        needs = {need: plan.stored(path, [part], int(shard)) for need, path in providers}
        inputs = [*paths.corpus.values(), *plan.fitted(systems[0], part)]
        inputs += [*_folds_for(plan, models[0]), *sources(needs.values())]
        for_one = plan.study.variant(systems[0].id).declaration.resources()
        return cls(
            documents=paths.documents,
            shard=plan.shard(part, int(shard)),
            systems=systems,
            models=models,
            needs=needs,
            sparing_train=[system.name for system in systems if plan.spares_train(system, part)],
            inputs=inputs,
            resources=replace(for_one, minutes=for_one.minutes * len(systems)),
        )


@dataclass(frozen=True)
class ReplicateJob(Job):
    documents: str
    systems: list[System]
    needs: Mapping[str, StoredOutput]
    most_documents: int

    @classmethod
    def of(cls, plan: Plan, batch: str) -> ReplicateJob:
        systems = plan.batch(batch)
        needs = _needs_in_fitting(plan, systems[0])
        return cls(
            documents=plan.paths.documents,
            systems=systems,
            needs=needs,
            most_documents=plan.study.config.training_documents,
            inputs=[*plan.paths.corpus_with_gold("dev"), *sources(needs.values())],
            hashes=[code_hash(plugin_file(systems[0].family, systems[0].method), replicating=True)],
            resources=_resources_for_fitting(plan, systems),
        )


@dataclass(frozen=True)
class GoldSpansJob(Job):
    documents: str
    shard: ShardId

    @classmethod
    def of(cls, plan: Plan, part: str, shard: str) -> GoldSpansJob:
        return cls(
            documents=plan.paths.documents,
            shard=plan.shard(part, int(shard)),
            inputs=plan.paths.corpus_with_gold(part),
        )


@dataclass(frozen=True)
class GatherJob(Job):
    predictions: list[StoredOutput]
    queries_from_references: bool

    @classmethod
    def of_predictions(cls, plan: Plan, family: str) -> GatherJob:
        predictions = plan.predictions(family)
        return cls(predictions, plan.study.queries_from_references, inputs=sources(predictions))

    @classmethod
    def of_features(cls, plan: Plan, name: str) -> GatherJob:
        path = f"features/{name}"
        predictions = [plan.stored(path, plan.gathered_parts(path))]
        return cls(predictions, plan.study.queries_from_references, inputs=sources(predictions))


@dataclass(frozen=True)
class EquationsJob(Job):
    models: Mapping[str, StoredModels]  # by the part that they predict

    @classmethod
    def of(cls, plan: Plan) -> EquationsJob:
        system = plan.systems[EQUATIONS.path]
        return cls(
            models={part: found for part in SCORED_PARTS if (found := plan.models(system, part))},
            inputs=[folder for part in SCORED_PARTS for folder in plan.fitted(system, part)],
        )


def _needs_in_fitting(plan: Plan, system: System) -> dict[str, StoredOutput]:
    parts = plan.learns_from(system)
    return {need: plan.stored(path, parts) for need, path in system.training_inputs.items()}


def _folds_for(plan: Plan, models: StoredModels | None) -> list[str]:
    return [plan.paths.folds] if models and models.are_by_fold else []


def _resources_for_fitting(plan: Plan, systems: list[System]) -> Resources:
    """Training takes a sample, so a larger corpus needs no more. A long paper has 30 kB."""
    study = plan.study
    for_one = study.variant(systems[0].id).declaration.resources(fitting=True)
    megabytes = min(study.source.megabytes, 0.03 * study.config.training_documents)
    minutes = (for_one.minutes + round(0.5 * megabytes)) * len(systems)
    return replace(for_one, mem_mb=for_one.mem_mb + round(10 * megabytes), minutes=minutes)
