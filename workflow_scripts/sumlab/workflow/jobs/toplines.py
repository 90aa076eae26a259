"""The jobs of rules/toplines.smk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sumlab.core.budget import Budget
from sumlab.methods.base import TOPLINES
from sumlab.methods.running.stored import StoredOutput
from sumlab.scoring import Scoring
from sumlab.workflow.jobs import Job, ShardId

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan


@dataclass(frozen=True)
class ToplinesJob(Job):
    documents: str
    shard: ShardId
    search: Mapping[str, Any]  # the config's `topline` section
    budget: Budget
    scoring: Scoring

    @classmethod
    def of(cls, plan: Plan, part: str, shard: str) -> ToplinesJob:
        study = plan.study
        return cls(
            documents=plan.paths.documents,
            shard=plan.shard(part, int(shard)),
            search=dict(study.config.topline or {}),
            budget=study.config.budget,
            scoring=study.scoring.for_toplines(),
            inputs=[*study.scoring.files, *plan.paths.corpus_with_gold(part)],
        )


@dataclass(frozen=True)
class GatherToplinesJob(Job):
    toplines: StoredOutput

    @classmethod
    def of(cls, plan: Plan) -> GatherToplinesJob:
        toplines = plan.stored(TOPLINES.path, sorted(plan.gathered_parts(TOPLINES.path)))
        return cls(toplines, inputs=toplines.sources())
