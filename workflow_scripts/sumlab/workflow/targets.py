"""The files that each target, and each gathering job, stands for in the study of one corpus."""

from sumlab.core.plugins.registry import TASKS
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import EQUATIONS, GOLD_SPANS
from sumlab.methods.running.system import StoredOutput, System
from sumlab.workflow.plan import SCORED_PARTS, Plan


def predictions(plan: Plan, family: str) -> list[StoredOutput]:
    systems = [s for s in plan.scored if s.family == family and s.path != GOLD_SPANS.path]
    return list(map(plan.on_scored_parts, systems))


def submitted(plan: Plan, name: str) -> dict[str, StoredOutput]:
    """Nothing for another system's run."""
    for run in plan.study.config.submissions:
        if run.name == name:
            links = SystemId("facets", run.facets, linker=run.linker)
            paths = {"links": links.path, "summaries": f"summarizers/{run.summarizer}"}
            return {kind: plan.stored(path, ["test"]) for kind, path in paths.items()}
    return {}


def count_tables(plan: Plan, part: str) -> list[str]:
    study, shards = plan.study, plan.shards(part)
    names = [f"shards/{part}-{number}" for number in shards if plan.scored]
    if plan.to_score(part, family="summarizers"):
        added = plan.added_metrics(part)
        names += [f"metrics/{name}/{part}-{number}" for name in added for number in shards]
    if study.config.judgments:
        names.append(f"ratings/{part}")
    if part == "dev" and shards:
        names += [f"replicated/{batch}" for batch in sorted(set(_replicated(plan)))]
    if part == "test" and study.source.declaration.official_gold and study.config.score_test:
        runs = [*(submission.name for submission in study.config.submissions), *study.config.runs]
        names += [f"runs/{name}" for name in runs]
    return [f"{plan.paths.shards}/counts/{name}.parquet" for name in names]


def reported_part(plan: Plan) -> str:
    """The one that the findings are drawn from."""
    return (
        "dev"
        if plan.shards("dev") and not (plan.shards("test") and plan.found["has_test_set"])
        else "test"
    )


def to_rate(plan: Plan) -> list[StoredOutput]:
    asked = plan.study.config.rating.systems
    outputs = plan.to_score(reported_part(plan), family="summarizers")
    return [
        each for each in outputs if (each.system.name in asked if asked else each.system.method)
    ]


def _replicated(plan: Plan) -> list[str]:
    own = (s for s in plan.scored if not (s.id.linker or s.candidates or s.trained_in))
    return [system.batch for system in own if system.replicates]


def _used(plan: Plan) -> list[System]:
    return plan.study.lineage(*plan.scored)


def feature_tables(plan: Plan) -> list[str]:
    names = sorted(system.name for system in _used(plan) if system.family == "features")
    return [f"{plan.paths.folder}/features/{name}.parquet" for name in names]


def final_models(plan: Plan) -> list[str]:
    systems = [system for system in _used(plan) if system.family in TASKS]
    return sorted({folder for system in systems for folder in plan.fitted(system, "test")})


def prediction_tables(plan: Plan) -> list[str]:
    families = [family for family in TASKS if predictions(plan, family)]
    return [f"{plan.paths.folder}/predictions/{family}.parquet" for family in families]


def topline_tables(plan: Plan) -> list[str]:
    names = ("toplines", "labels") if plan.study.config.topline and plan.parts else ()
    return [f"{plan.paths.folder}/toplines/{name}.parquet" for name in names]


def bundled(plan: Plan) -> list[str]:
    """What a bundle is made from."""
    names = ["study.json", "scores.parquet", "comparisons.parquet"]
    names += [f"{part}/counts.parquet" for part in SCORED_PARTS]
    gold = [path for part in SCORED_PARTS for path in plan.paths.gold(part).values()]
    word_lists = plan.study.scoring.files
    tables = [*plan.paths.corpus.values(), *prediction_tables(plan), *topline_tables(plan)]
    return [*(f"{plan.paths.folder}/{name}" for name in names), *gold, *word_lists, *tables]


def equation_tables(plan: Plan) -> list[str]:
    system = plan.systems.get(EQUATIONS.path)
    names = ("positions", "dev", "test") if system and not plan.lacking(system) else ()
    return [f"{plan.paths.folder}/equations/{name}.parquet" for name in names]


def submission_folders(plan: Plan) -> list[str]:
    submissions = plan.study.config.submissions if plan.shards("test") else []
    return [f"{plan.paths.folder}/submissions/{submission.name}" for submission in submissions]


def choice_files(plan: Plan) -> list[str]:
    """Of the sweeps that are chosen on this corpus."""
    return sorted({s.choice for s in plan.scored if s.choice and not s.trained_in})


def everything(plan: Plan) -> list[str]:
    stages = [feature_tables, prediction_tables, topline_tables, equation_tables]
    stages += [submission_folders, *([final_models] if plan.study.config.score_test else [])]
    names = ["report/index.html", "scores.parquet", "comparisons.parquet", "study.json"]
    names += ["dev/counts.parquet", "test/counts.parquet"]
    files = [f"{plan.paths.folder}/{name}" for name in names] + list(plan.paths.corpus.values())
    return files + [file for stage in stages for file in stage(plan)]
