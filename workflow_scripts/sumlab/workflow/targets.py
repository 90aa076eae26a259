"""The files that each target stands for, in the study of one corpus."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sumlab.core.plugins.registry import TASKS
from sumlab.methods.base import EQUATIONS, TOPLINES
from sumlab.tables.parts import SCORED_PARTS

if TYPE_CHECKING:
    from sumlab.workflow.plan import Plan


def feature_tables(plan: Plan) -> list[str]:
    used = plan.study.lineage(*plan.scored)
    names = sorted(system.name for system in used if system.family == "features")
    return [plan.paths.file(f"features/{name}.parquet") for name in names]


def final_models(plan: Plan) -> list[str]:
    systems = [system for system in plan.study.lineage(*plan.scored) if system.family in TASKS]
    return sorted({folder for system in systems for folder in plan.fitted(system, "test")})


def prediction_tables(plan: Plan) -> list[str]:
    families = [family for family in TASKS if plan.predictions(family)]
    return [plan.paths.file(f"predictions/{family}.parquet") for family in families]


def topline_tables(plan: Plan) -> list[str]:
    has_toplines = plan.study.config.topline and plan.gathered_parts(TOPLINES.path)
    names = ("toplines", "labels") if has_toplines else ()
    return [plan.paths.file(f"toplines/{name}.parquet") for name in names]


def equation_tables(plan: Plan) -> list[str]:
    system = plan.systems.get(EQUATIONS.path)
    names = ("positions", "dev", "test") if system and not plan.lacking(system) else ()
    return [plan.paths.file(f"equations/{name}.parquet") for name in names]


def slice_tables(plan: Plan, part: str = "") -> list[str]:
    """By default, of the part that the findings are drawn from."""
    names = ("slices.parquet", "slice_comparisons.parquet", "slices.txt")
    if not plan.study.config.scoring.by:
        return []
    return [plan.paths.file(f"{part or plan.reported_part}/{name}") for name in names]


def slice_tables_on_dev(plan: Plan) -> list[str]:
    return slice_tables(plan, "dev")


def metric_lists(plan: Plan) -> list[str]:
    """Of the metrics that give any, on every part that they score."""
    return [
        plan.paths.lists(name, part, shard)
        for part in SCORED_PARTS
        if plan.to_score(part, family="summarizers")
        for name in plan.added_metrics(part)
        if plan.study.metrics[name].declaration.lists
        for shard in plan.shards(part)
    ]


def submission_folders(plan: Plan) -> list[str]:
    submissions = plan.study.config.submissions if plan.shards("test") else []
    return [plan.paths.file(f"submissions/{submission.name}") for submission in submissions]


def choice_files(plan: Plan) -> list[str]:
    """Of the sweeps that are chosen on this corpus."""
    used = plan.study.lineage(*plan.scored)
    sweeps = (system for system in used if system.candidates and not system.trained_in)
    return sorted(set(map(plan.study.choice_file, sweeps)))


def everything(plan: Plan) -> list[str]:
    stages = [feature_tables, prediction_tables, topline_tables, equation_tables, slice_tables]
    stages += [submission_folders, *([final_models] if plan.study.config.score_test else [])]
    names = ["report/index.html", "scores.parquet", "comparisons.parquet", "study.json"]
    names += ["dev/counts.parquet", "test/counts.parquet", "dev/table.txt", "test/table.txt"]
    files = [*map(plan.paths.file, names), *plan.paths.corpus.values()]
    return files + [file for stage in stages for file in stage(plan)]
