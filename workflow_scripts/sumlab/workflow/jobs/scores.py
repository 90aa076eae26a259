"""The jobs that score systems, and that choose among a sweep's candidates by their scores."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from sumlab.core.counts import Measure
from sumlab.core.hashing import digest
from sumlab.core.system_ids import SystemId
from sumlab.evaluation.design import Design
from sumlab.evaluation.metric_specs import MetricSpec
from sumlab.methods.base import EQUATIONS
from sumlab.methods.running.families import writes
from sumlab.methods.running.stored import StoredOutput, sources
from sumlab.scoring import Scoring
from sumlab.tables.parts import SCORED_PARTS
from sumlab.workflow.jobs import Job, ShardId

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan


@dataclass(frozen=True)
class ScoreJob(Job):
    documents: str
    shard: ShardId
    predictions: list[StoredOutput]
    toplines: list[StoredOutput]  # the gold of the equations
    metrics: list[MetricSpec]
    scoring: Scoring
    with_unreferenced: bool
    queries_from_references: bool
    writers: Sequence[str] = ()  # the summarizers whose summaries are no extracts

    @classmethod
    def of_standard_metrics(cls, plan: Plan, part: str, shard: str) -> ScoreJob:
        study, predictions = plan.study, plan.to_score(part, int(shard))
        job = cls._of(plan, part, int(shard), study.standard_metrics, predictions)
        writers = [s.name for s in plan.scored if writes(study.variant(s.id).method)]
        return replace(job, writers=writers)

    @classmethod
    def of_added_metric(cls, plan: Plan, name: str, part: str, shard: str) -> ScoreJob:
        metric, predictions = (
            plan.study.metrics[name],
            plan.to_score(part, int(shard), "summarizers"),
        )
        job = cls._of(plan, part, int(shard), [metric], predictions)
        return replace(job, resources=metric.declaration)

    @classmethod
    def _of(
        cls,
        plan: Plan,
        part: str,
        shard: int,
        metrics: list[MetricSpec],
        predictions: list[StoredOutput],
    ) -> ScoreJob:
        study, paths = plan.study, plan.paths
        equations = [each.system for each in predictions if each.system.path == EQUATIONS.path]
        gold = [path for system in equations for path in system.training_inputs.values()]
        toplines = [plan.stored(path, [part], shard) for path in gold]
        inputs = [*study.scoring.files, *paths.corpus_with_gold(part)]
        return cls(
            documents=paths.documents,
            shard=plan.shard(part, shard),
            predictions=predictions,
            toplines=toplines,
            metrics=metrics,
            scoring=study.scoring,
            with_unreferenced=study.with_unreferenced,
            queries_from_references=study.queries_from_references,
            inputs=[*inputs, *sources([*predictions, *toplines])],
            hashes=[metric.version for metric in metrics],
        )


@dataclass(frozen=True)
class ChooseJob(Job):
    documents: str
    part: str
    shards: list[ShardId]
    candidates: list[dict[str, Any]]  # their parameters
    predictions: list[list[StoredOutput]]  # theirs, for each shard; none where there is no gold
    objective: Measure
    metrics: list[MetricSpec]
    scoring: Scoring
    with_unreferenced: bool
    queries_from_references: bool

    @classmethod
    def of(cls, plan: Plan, sweep: str) -> ChooseJob:
        study, system, part = plan.study, plan.systems[sweep], plan.found["choosing_part"]
        shards = plan.shards(part) if plan.can_choose(system) else ()
        predictions = [[plan.stored(path, [part], n) for path in system.candidates] for n in shards]
        metrics = [study.objective_metric] if system.family == "summarizers" else []
        inputs = [*study.scoring.files, *plan.paths.corpus_with_gold("dev")]
        # Links and facets are as quick to count as words. One job counts all the shards.
        declared = (metrics or [study.metrics["words"]])[0].declaration
        megabytes = round(study.source.megabytes)
        return cls(
            documents=plan.paths.documents,
            part=part,
            shards=[plan.shard(part, number) for number in shards],
            candidates=[plan.systems[path].params for path in system.candidates],
            predictions=predictions,
            objective=plan.design.measures[system.task][0],
            metrics=metrics,
            scoring=study.scoring,
            with_unreferenced=study.with_unreferenced,
            queries_from_references=study.queries_from_references,
            inputs=[*inputs, *sources(each for on_a_shard in predictions for each in on_a_shard)],
            hashes=[metric.version for metric in metrics],
            resources=replace(
                declared,
                mem_mb=declared.mem_mb + megabytes,
                minutes=declared.minutes + megabytes // 20,
            ),
        )


@dataclass(frozen=True)
class SubmissionJob(Job):
    documents: str
    submitted: Mapping[str, StoredOutput]  # its "links" and its "summaries"

    @classmethod
    def of(cls, plan: Plan, name: str) -> SubmissionJob:
        submitted = _submitted(plan, name)
        inputs = [*plan.paths.corpus.values(), *sources(submitted.values())]
        return cls(documents=plan.paths.documents, submitted=submitted, inputs=inputs)


@dataclass(frozen=True)
class ScoreRunJob(Job):
    name: str
    folder: str
    gold_folder: str
    documents: str
    stop_list: str
    submitted: Mapping[str, StoredOutput]  # nothing for another system's run

    @classmethod
    def of(cls, plan: Plan, name: str) -> ScoreRunJob:
        source, paths, submitted = plan.study.source, plan.paths, _submitted(plan, name)
        folder = plan.study.config.runs.get(name, paths.file(f"submissions/{name}"))
        inputs = [*source.downloads, folder, paths.documents, paths.stopwords]
        return cls(
            name=name,
            folder=folder,
            gold_folder=f"{source.path}/{source.declaration.official_gold}",
            documents=paths.documents,
            stop_list=paths.stopwords,
            submitted=submitted,
            inputs=[*inputs, *sources(submitted.values())],
            hashes=[digest(source.settings), source.content],
        )


@dataclass(frozen=True)
class AggregateJob(Job):
    corpus_name: str
    part: str
    is_reported: bool  # the findings are drawn from this part
    documents: str
    counts: list[str]
    dev_scores: list[str]  # they choose the member that stands for a large grid on the test set
    predictions: list[StoredOutput]
    word_budgets: Mapping[str, int]  # by summarizer
    design: Design
    formulas: list[MetricSpec]  # the metrics that compute their own figures
    signature: str

    @classmethod
    def of(cls, plan: Plan, part: str) -> AggregateJob:
        study, paths, has_documents = plan.study, plan.paths, bool(plan.shards(part))
        counts = list(map(paths.counts, _counted(plan, part)))
        has_grids = part == "test" and plan.design.grids
        dev_scores = [paths.file("dev/scores.parquet")] if has_grids else []
        predictions = plan.to_score(part) if has_documents else []
        budgets = {each.system.id: study.own_budget(each.system.id) for each in predictions}
        return cls(
            corpus_name=study.corpus_name,
            part=part,
            is_reported=part == plan.reported_part,
            documents=paths.documents,
            counts=counts,
            dev_scores=dev_scores,
            predictions=predictions,
            word_budgets={str(id): budget.words for id, budget in budgets.items() if budget},
            design=plan.design,
            formulas=[metric for metric in study.metrics.values() if metric.has_formula],
            signature=plan.signature(part) if has_documents else "",
            inputs=[*counts, paths.documents, *dev_scores],
        )


@dataclass(frozen=True)
class SlicesJob(Job):
    by: str
    corpus_name: str
    part: str
    documents: str
    counts: str
    scores: list[str]  # of all the part's documents, and those that choose a grid's member
    comparisons: str
    design: Design
    formulas: list[MetricSpec]
    signature: str

    @classmethod
    def of(cls, plan: Plan, part: str) -> SlicesJob:
        whole = AggregateJob.of(plan, part)
        counts, scores, comparisons = (
            plan.paths.file(f"{part}/{name}.parquet")
            for name in ("counts", "scores", "comparisons")
        )
        return cls(
            by=plan.study.config.scoring.by or "",
            corpus_name=whole.corpus_name,
            part=part,
            documents=whole.documents,
            counts=counts,
            scores=[*whole.dev_scores, scores] if plan.shards(part) else [scores],
            comparisons=comparisons,
            design=whole.design,
            formulas=whole.formulas,
            signature=whole.signature,
            inputs=[
                counts,
                scores,
                comparisons,
                *whole.dev_scores,
                *plan.paths.corpus_with_gold(part),
            ],
        )


@dataclass(frozen=True)
class GatherScoresJob(Job):
    scores: list[str]
    comparisons: list[str]

    @classmethod
    def of_parts(cls, plan: Plan) -> GatherScoresJob:
        return cls._from([plan.paths.file(part) for part in SCORED_PARTS])

    @classmethod
    def of_corpora(cls, plan: Plan) -> GatherScoresJob:
        return cls._from([each.paths.folder for each in plan.corpora.values()])

    @classmethod
    def of_corpora_on_dev(cls, plan: Plan) -> GatherScoresJob:
        return cls._from([each.paths.file("dev") for each in plan.corpora.values()])

    @classmethod
    def _from(cls, folders: list[str]) -> GatherScoresJob:
        scores = [f"{folder}/scores.parquet" for folder in folders]
        comparisons = [f"{folder}/comparisons.parquet" for folder in folders]
        return cls(scores, comparisons, inputs=[*scores, *comparisons])


def _submitted(plan: Plan, name: str) -> dict[str, StoredOutput]:
    for run in plan.study.config.submissions:
        if run.name == name:
            links = SystemId("facets", run.facets, linker=run.linker)
            paths = {"links": links.path, "summaries": f"summarizers/{run.summarizer}"}
            return {kind: plan.stored(path, ["test"]) for kind, path in paths.items()}
    return {}


def _counted(plan: Plan, part: str) -> list[str]:
    """The names of a part's tables of counts, of which each is one job's."""
    study, shards = plan.study, plan.shards(part)
    names = [f"shards/{part}-{number}" for number in shards if plan.scored]
    if plan.to_score(part, family="summarizers"):
        added = plan.added_metrics(part)
        names += [f"metrics/{name}/{part}-{number}" for name in added for number in shards]
    if study.config.judgments:
        names.append(f"ratings/{part}")
    if part == "dev" and shards:
        own = (s for s in plan.scored if not (s.id.linker or s.candidates or s.trained_in))
        batches = {s.batch for s in own if study.variant(s.id).method.defines("replicate")}
        names += [f"replicated/{batch}" for batch in sorted(batches)]
    if part == "test" and study.source.declaration.official_gold and study.config.score_test:
        runs = [*(submission.name for submission in study.config.submissions), *study.config.runs]
        names += [f"runs/{name}" for name in runs]
    return names
