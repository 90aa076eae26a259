"""The jobs of rules/ratings.smk."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sumlab.core.counts import Measure
from sumlab.methods.running.stored import StoredOutput, sources
from sumlab.tables.parts import SCORED_PARTS
from sumlab.workflow.jobs import Job

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan


@dataclass(frozen=True)
class RatingSheetJob(Job):
    documents: str
    part: str
    predictions: list[StoredOutput]
    most_documents: int
    criteria: list[str]
    scale: tuple[float, float]
    seed: int

    @classmethod
    def of(cls, plan: Plan) -> RatingSheetJob:
        rating, part = plan.study.config.rating, plan.reported_part
        predictions = plan.to_score(part, family="summarizers")
        if rating.systems:
            predictions = [each for each in predictions if each.system.name in rating.systems]
        else:
            predictions = [
                each for each in predictions if each.system.method
            ]  # all but the toplines
        return cls(
            documents=plan.paths.documents,
            part=part,
            predictions=predictions,
            most_documents=rating.documents,
            criteria=rating.criteria,
            scale=rating.scale,
            seed=plan.study.config.seeds[0],
            inputs=[*plan.paths.corpus.values(), *sources(predictions)],
        )


@dataclass(frozen=True)
class ScoreRatingsJob(Job):
    documents: str
    sheets: list[str]
    encoding: str | None
    predictions: Mapping[str, list[StoredOutput]]  # by part
    queries_from_references: bool

    @classmethod
    def of(cls, plan: Plan) -> ScoreRatingsJob:
        config = plan.study.config
        predictions = {part: plan.to_score(part, family="summarizers") for part in SCORED_PARTS}
        summaries = sources(each for of_a_part in predictions.values() for each in of_a_part)
        return cls(
            documents=plan.paths.documents,
            sheets=config.judgments,
            encoding=config.rating.encoding,
            predictions=predictions,
            queries_from_references=plan.study.queries_from_references,
            inputs=[plan.paths.documents, *config.judgments, *summaries],
        )


@dataclass(frozen=True)
class CorrelateJob(Job):
    documents: str
    raters: str  # what `score_ratings` recorded of them
    document_scores: list[str]
    measures: Sequence[Measure]
    resamples: int
    sentence_breaks: str

    @classmethod
    def of(cls, plan: Plan) -> CorrelateJob:
        paths, scoring = plan.paths, plan.study.config.scoring
        scores = [paths.file(f"{part}/document_scores.parquet") for part in SCORED_PARTS]
        return cls(
            documents=paths.documents,
            raters=paths.raters,
            document_scores=scores,
            measures=plan.design.measures["summarization"],
            resamples=scoring.resamples,
            sentence_breaks=scoring.sentence_breaks,
            inputs=[paths.documents, paths.raters, *scores],
        )
