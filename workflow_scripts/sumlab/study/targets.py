"""The files that each target stands for, in the study of one corpus."""

from sumlab.engine.registry import TASKS
from sumlab.method.identity import SystemId
from sumlab.study.catalog import GOLD_SPANS
from sumlab.study.plan import Plan


def predicted(plan: Plan, family: str) -> list[SystemId]:
    scored = plan.scored("dev") or plan.scored("test")
    return [id for id in scored if id.family == family and id != GOLD_SPANS]


def feature_tables(plan: Plan) -> list[str]:
    return [f"{plan.paths.folder}/features/{id}.parquet" for id in plan.used("features")]


def final_models(plan: Plan) -> list[str]:
    used = [id for family in TASKS for id in plan.used(family) if id in plan.catalog.systems]
    systems = [plan.catalog.systems[id] for id in used]
    trained = [
        system.id for system in systems if system.method.defines("fit") and not system.candidates
    ]
    return sorted({folder for id in trained for folder in plan.model_folders(id, "test")})


def prediction_tables(plan: Plan) -> list[str]:
    families = [family for family in TASKS if predicted(plan, family)]
    return [f"{plan.paths.folder}/predictions/{family}.parquet" for family in families]


def topline_tables(plan: Plan) -> list[str]:
    names = ("toplines", "labels") if plan.study.config.topline and plan.parts else ()
    return [f"{plan.paths.folder}/toplines/{name}.parquet" for name in names]


def equation_tables(plan: Plan) -> list[str]:
    names = ["positions", "test"] + (["dev"] if plan.study.training_part == "dev" else [])
    return [plan.paths.equations(name) for name in names if plan.learns_equations]


def submission_folders(plan: Plan) -> list[str]:
    submissions = plan.study.config.submissions if plan.shards("test") else []
    return [f"{plan.paths.folder}/submissions/{submission.name}" for submission in submissions]


def choice_files(plan: Plan) -> list[str]:
    """Of the sweeps that are chosen on this corpus."""
    ids = [id for family in TASKS for id in predicted(plan, family) if id in plan.catalog.systems]
    sweeps = [id for id in ids if plan.catalog.systems[id].candidates]
    return sorted({plan.paths.choice(id) for id in sweeps if plan.study.home_of(id) is plan.study})


def everything(plan: Plan) -> list[str]:
    stages = [
        feature_tables,
        prediction_tables,
        topline_tables,
        equation_tables,
        submission_folders,
    ]
    if plan.study.config.score_test:
        stages.append(final_models)
    names = ["report/index.html", "scores.parquet", "comparisons.parquet", "study.json"]
    names += ["dev/counts.parquet", "test/counts.parquet"]
    files = [f"{plan.paths.folder}/{name}" for name in names] + list(plan.paths.corpus.values())
    return files + [file for stage in stages for file in stage(plan)]
