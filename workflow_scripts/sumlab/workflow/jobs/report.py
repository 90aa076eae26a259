"""The jobs that record a study, and that report on it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sumlab.evaluation.metric_specs import MetricSpec
from sumlab.methods.running.stored import StoredOutput
from sumlab.scoring import Scoring
from sumlab.tables.parts import SCORED_PARTS
from sumlab.workflow import targets
from sumlab.workflow.jobs import Job

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan

# What `Results` always reads, of the study of one corpus.
RESULTS = ("study.json", "scores.parquet", "comparisons.parquet")


@dataclass(frozen=True)
class RecordJob(Job):
    record: Mapping[str, Any]  # what the plan knows; the job adds what the other jobs found
    corpus_tables: list[str]
    scores: list[str]
    prediction_tables: list[str]
    predictions: list[StoredOutput]
    corpus_warnings: str
    ratings: list[str]  # one file, or none
    sweep_warnings: list[str]

    @classmethod
    def of(cls, plan: Plan) -> RecordJob:
        paths, predictions = plan.paths, targets.prediction_tables(plan)
        tables = paths.corpus_with_gold(*SCORED_PARTS)
        scores = [paths.file(f"{part}/scores.parquet") for part in SCORED_PARTS]
        warnings = paths.file("corpus/warnings.json")
        ratings = [paths.file("ratings.json")] if plan.study.config.judgments else []
        return cls(
            record=plan.record(),
            corpus_tables=tables,
            scores=scores,
            prediction_tables=predictions,
            predictions=plan.predictions(),
            corpus_warnings=warnings,
            ratings=ratings,
            sweep_warnings=plan.sweep_warnings(),
            inputs=[*tables, *scores, *predictions, warnings, *ratings],
        )


@dataclass(frozen=True)
class ReportJob(Job):
    folder: str

    @classmethod
    def of(cls, plan: Plan) -> ReportJob:
        names = [*RESULTS, "corpus/repairs.parquet", "corpus/gold/test/repairs.parquet"]
        names += [f"{part}/document_scores.parquet" for part in SCORED_PARTS]
        inputs = [*plan.paths.corpus_with_gold(*SCORED_PARTS), *map(plan.paths.file, names)]
        inputs += [*targets.prediction_tables(plan), *targets.topline_tables(plan)]
        inputs += [*targets.equation_tables(plan), *targets.choice_files(plan)]
        inputs += [*targets.slice_tables(plan), *targets.metric_lists(plan)]
        return cls(folder=plan.paths.folder, inputs=inputs)


@dataclass(frozen=True)
class OverviewJob(Job):
    study: str
    folders: list[str]  # one for each corpus

    @classmethod
    def of(cls, plan: Plan) -> OverviewJob:
        plans = plan.corpora.values()
        inputs = [each.paths.file(name) for each in plans for name in RESULTS]
        inputs += [path for each in plans for path in targets.topline_tables(each)]
        return cls(plan.study.name, [each.paths.folder for each in plans], inputs=inputs)


@dataclass(frozen=True)
class BundledCorpus:
    """What a bundle says of a corpus's scoring, beyond its study.json."""

    name: str
    folder: str
    metrics: list[MetricSpec]
    scoring: Scoring
    with_unreferenced: bool
    tests: Sequence[Sequence[str]]


@dataclass(frozen=True)
class BundleJob(Job):
    study: str
    corpora: list[BundledCorpus]

    @classmethod
    def of(cls, plan: Plan) -> BundleJob:
        plans = plan.corpora.values()
        inputs = [path for each in plans for path in _bundled_files(each)]
        return cls(plan.study.name, list(map(_bundled_corpus, plans)), inputs=inputs)


def _bundled_corpus(plan: Plan) -> BundledCorpus:
    study = plan.study
    return BundledCorpus(
        name=study.corpus_name,
        folder=plan.paths.folder,
        metrics=list(study.metrics.values()),
        scoring=study.scoring,
        with_unreferenced=study.with_unreferenced,
        tests=plan.design.tests,
    )


def _bundled_files(plan: Plan) -> list[str]:
    names = [*RESULTS, *(f"{part}/counts.parquet" for part in SCORED_PARTS)]
    files = [*map(plan.paths.file, names), *plan.paths.corpus_with_gold(*SCORED_PARTS)]
    files += [*targets.prediction_tables(plan), *targets.topline_tables(plan)]
    return [*files, *plan.study.scoring.files]
