# What the rules of scores.smk count, and under which settings.

from sumlab.study.catalog import TOPLINE_SUMMARIES
from sumlab.study.comparisons import large_grids, paired_tests
from sumlab.study.signatures import study_signature

# The job finds every other system's protocol from what the system was given.
FIXED_PROTOCOLS = {GOLD_SPANS: "agreement", **dict.fromkeys(TOPLINE_SUMMARIES, "topline")}


def source(id, part, signature=""):
    """Whose counts a scoring job makes. The job that made a shard has signed it."""
    return [TASKS[id.family], part, FIXED_PROTOCOLS.get(id, ""), str(id), signature]


def scored_ids(wildcards):
    family = wildcards.get("family", "summarizers")
    return [id for id in plan(wildcards).scored(wildcards.part) if id.family == family]


def scored_sources(wildcards):
    return [source(id, wildcards.part) for id in scored_ids(wildcards)]


def scored_shards(wildcards):
    paths = study(wildcards).paths
    return [paths.shard(id, wildcards.part, wildcards.shard) for id in scored_ids(wildcards)]


def queries_from_references(wildcards):
    return study(wildcards).source.declaration.queries_from_references


def scoring_of(wildcards):
    """The settings that metrics get. Linkers and facet classifiers have none."""
    family = id_of(wildcards).family if wildcards.get("system") else wildcards.get("family")
    if family in ("linkers", "facets"):
        return {}
    config = study(wildcards).config
    settings = config.scoring.model_dump(include={"references", "average"})
    return settings | {"language": config.language, "tokens": study(wildcards).tokens}


def standard_metrics(wildcards):
    metrics = study(wildcards).metrics.standard() if wildcards.family == "summarizers" else []
    return [metric.spec for metric in metrics]


def metric_of(wildcards):
    """The one that `{metric}` names, or the one that a sweep is chosen by."""
    metrics = study(wildcards).metrics
    if name := wildcards.get("metric"):
        return metrics.by_name[name]
    return metrics.objective_metric if id_of(wildcards).family == "summarizers" else None


def metric_specs(wildcards):
    return [metric_of(wildcards).spec] if metric_of(wildcards) else []


def metric_needs(wildcards):
    return (metric_of(wildcards) or study(wildcards).metrics.standard()[0]).declaration


def metric_environment(wildcards):
    return environment(metric_needs(wildcards).environment)


def metric_memory(wildcards, attempt):
    return doubling(metric_needs(wildcards).mem_mb)(wildcards, attempt)


def metric_minutes(wildcards, attempt):
    return doubling(metric_needs(wildcards).minutes)(wildcards, attempt)


def sweep_memory(wildcards, attempt):
    return growing(metric_needs(wildcards).mem_mb, 1)(wildcards, attempt)


def sweep_minutes(wildcards, attempt):
    return growing(metric_needs(wildcards).minutes, 0.05)(wildcards, attempt)


def objective_of(wildcards):
    return list(study(wildcards).metrics.measures()[TASKS[id_of(wildcards).family]][0])


def measures_of(wildcards):
    by_task = study(wildcards).metrics.measures()
    return {task: [list(measure) for measure in measures] for task, measures in by_task.items()}


def formulas_of(wildcards):
    return [
        each.spec for each in study(wildcards).metrics.by_name.values() if each.metric.has_formula
    ]


def count_files(wildcards):
    paths, part = study(wildcards).paths, wildcards.part
    ids, shards = plan(wildcards).scored(part), plan(wildcards).shards(part)
    scored = sorted({id.family for id in ids})
    if "summarizers" in scored:
        scored += [f"metrics/{metric.name}" for metric in study(wildcards).metrics.added()]
    files = [paths.counts(what, part, number) for what in scored for number in shards]
    if ids and plan(wildcards).learns_equations:
        files.append(f"{paths.shards}/counts/equations/{part}.parquet")
    if part == "dev":
        replicated = replicated_systems(study(wildcards), ids)
        return files + [f"{paths.shards}/counts/replicated/{id.path}.parquet" for id in replicated]
    config = study(wildcards).config
    if study(wildcards).source.declaration.official_gold and config.score_test:
        runs = [*(submission.name for submission in config.submissions), *config.runs]
        files += [f"{paths.shards}/counts/runs/{name}.parquet" for name in runs]
    return files


def scores_that_fold_grids(wildcards):
    """On dev documents nothing is folded, as a grid's best is chosen on those very documents."""
    folds = wildcards.part == "test" and large_grids(study(wildcards).catalog)
    return [f"{study(wildcards).paths.folder}/dev/scores.parquet"] if folds else []


def replicated_systems(study, ids):
    systems = [study.catalog.systems[id] for id in ids if id in study.catalog.systems]
    return [
        system.id
        for system in systems
        if system.method.defines("replicate")
        and not (system.id.linker or system.candidates or study.catalog.trained_elsewhere(system))
    ]


def submitted_systems(wildcards):
    """None for another system's run."""
    for submission in study(wildcards).config.submissions:
        if submission.name == wildcards.name:
            return {
                "links": SystemId("facets", submission.facets, linker=submission.linker),
                "summaries": SystemId("summarizers", submission.summarizer),
            }
    return {}


def submitted_shards(wildcards):
    systems = submitted_systems(wildcards).items()
    return {name: plan(wildcards).shard_files(id, "test") for name, id in systems}


def run_folder(wildcards):
    ours = f"{study(wildcards).paths.folder}/submissions/{wildcards.name}"
    return study(wildcards).config.runs.get(wildcards.name, ours)


def run_settings(wildcards):
    """Our own submissions have their corrected scores from the tables already."""
    if systems := submitted_systems(wildcards).values():
        fields = "|".join(system_signature(study(wildcards), id) for id in systems).split("|")
        return {"profiles": ["official"], "signature": "|".join(dict.fromkeys(fields))}
    return {
        "profiles": ["official", "corrected"],
        "signature": f"run:{wildcards.name}",
    }


def code_of_replicate(wildcards):
    file = plugin_file(id_of(wildcards).family, system_of(wildcards).reference)
    return code_hash(file, replicating=True)


def signature_of_part(wildcards):
    return study_signature(study(wildcards)) if plan(wildcards).shards(wildcards.part) else ""


def budgets_of(wildcards):
    """In words. A sweep may get the largest of its candidates'."""
    systems = study(wildcards).catalog.systems
    return {
        str(id): max(
            study(wildcards).budget_of(each).words
            for each in systems[id].candidates or [systems[id]]
        )
        for id in scored_ids(wildcards)
        if id in systems
    }
