"""The jobs of rules/corpus.smk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from sumlab.core.resources import Resources
from sumlab.workflow.jobs import Job

if TYPE_CHECKING:
    from sumlab.workflow.corpus_source import CorpusSource
    from sumlab.workflow.plan import Plan


class FetchJob(NamedTuple):
    """Studies share a download, so it has no fingerprint. Snakemake sees a tuple change."""

    format: str
    archive: str  # in a mirror; without one, the corpus comes from its own address
    archive_state: str

    @classmethod
    def of(cls, source: CorpusSource) -> FetchJob:
        assert source.copy is not None
        return cls(source.format, str(source.copy.archive or ""), source.copy.archive_state)


@dataclass(frozen=True)
class ReadJob(Job):
    settings: Mapping[str, Any]  # the config's `corpus` section, with its format and path resolved
    language: str
    validation: str | None

    @property
    def plugins(self) -> list[str]:
        return [self.settings["format"]]

    @classmethod
    def of(cls, plan: Plan) -> ReadJob:
        source, config = plan.study.source, plan.study.config
        return cls(
            settings=source.settings,
            language=config.language,
            validation=config.validation,
            inputs=source.downloads,
            hashes=[source.content],
            resources=Resources(
                source.declaration.environment,
                threads=source.declaration.threads,
                mem_mb=2000 + round(0.2 * source.megabytes),
                minutes=20 + round(0.5 * source.megabytes),
            ),
        )


@dataclass(frozen=True)
class FoldsJob(Job):
    documents: str
    folds: int

    @classmethod
    def of(cls, plan: Plan) -> FoldsJob:
        documents = plan.paths.documents
        return cls(documents=documents, folds=plan.study.config.folds, inputs=[documents])


@dataclass(frozen=True)
class CopiesJob(Job):
    documents: str
    most_of_train: int | None

    @classmethod
    def of(cls, plan: Plan) -> CopiesJob:
        return cls(
            documents=plan.paths.documents,
            most_of_train=plan.study.config.most_of_train,
            inputs=[*plan.paths.corpus.values(), plan.paths.file("corpus/background.parquet")],
        )


@dataclass(frozen=True)
class CheckJob(Job):
    corpus_name: str
    documents: str
    trained_on: Mapping[str, str]  # the documents of other corpora, by their names
    score_test: bool
    trains_models: bool
    is_cross_validated: bool
    most_of_train: int | None

    @classmethod
    def of(cls, plan: Plan) -> CheckJob:
        study, paths = plan.study, plan.paths
        inputs = paths.corpus_with_gold(*(["dev", "test"] if study.config.score_test else ["dev"]))
        inputs += [path for other in study.other_corpora.values() for path in other.corpus.values()]
        inputs += [paths.copies] if plan.trained else []
        inputs += [paths.folds] if plan.is_cross_validated else []
        return cls(
            corpus_name=study.corpus_name,
            documents=paths.documents,
            trained_on={name: other.documents for name, other in study.other_corpora.items()},
            score_test=study.config.score_test,
            trains_models=bool(plan.trained),
            is_cross_validated=plan.is_cross_validated,
            most_of_train=study.config.most_of_train,
            inputs=inputs,
        )


@dataclass(frozen=True)
class PlanJob(Job):
    documents: str
    shard_size: int | None
    score_test: bool
    asking_servers: list[str]
    most_of_train: int | None

    @classmethod
    def of(cls, plan: Plan) -> PlanJob:
        return cls(
            documents=plan.paths.documents,
            shard_size=plan.paths.shard_size,
            score_test=plan.study.config.score_test,
            asking_servers=plan.study.asking_servers,
            most_of_train=plan.study.config.most_of_train,
            inputs=plan.paths.corpus_with_gold("dev"),
        )
