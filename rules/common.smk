# The validated config, and what the rules of every stage share.
#
# `{study}` is a folder under results/: a study's name, or `<name>/corpora/<corpus>` for each corpus
# of a study that has several.

import json
import re
from functools import cache

from sumlab.core.errors import InputError
from sumlab.engine.registry import TASKS, plugin_file
from sumlab.method.identity import SystemId
from sumlab.study import targets
from sumlab.study.catalog import EQUATIONS, GOLD_SPANS, TOPLINES
from sumlab.study.machine import check_machine
from sumlab.engine.codehash import code_hash
from sumlab.study.paths import Paths
from sumlab.study.plan import SCORED_PARTS, Plan
from sumlab.study.record import study_record
from sumlab.study.suite import Suite

WITH_CONDA = bool(workflow.deployment_settings.deployment_method)
try:
    SUITE = Suite(config)
    for each in SUITE.studies if workflow.is_main_process else []:
        check_machine(each, WITH_CONDA)
except InputError as error:
    print(f"sumlab: {error}", file=sys.stderr)
    sys.exit(2)

for each in SUITE.studies if workflow.is_main_process else []:
    for warning in each.warnings():
        print(f"warning: {each.corpus_name}: {warning}", file=sys.stderr)

STUDIES = {each.location: each for each in SUITE.studies}
SHARD_SIZE = SUITE.config.shard_size
PATHS = Paths("results/{study}", SHARD_SIZE)
OUT, SHARDS, CORPUS, FOLDS = PATHS.folder, PATHS.shards, PATHS.corpus, PATHS.folds
DOCUMENTS = CORPUS["documents"]


def study(wildcards):
    return STUDIES[wildcards.study]


def plan(wildcards):
    return plan_of(study(wildcards))


def plan_of(study):
    path = checkpoints.plan_study.get(study=study.location).output.plan
    return read_plan(study, str(path), os.stat(path).st_mtime_ns)


@cache
def read_plan(study, path, modified):
    return Plan(study, json.loads(Path(path).read_text()), plan_of)


def setting(key):
    """A parameter that is one key of the study's config."""
    return lambda wildcards: study(wildcards).config.model_dump(include={key})[key]


def planned(files_of):
    """An input or parameter that is a function of the study's plan."""
    return lambda wildcards: files_of(plan(wildcards))


def in_every_study(files_of):
    """A target's input. With one function for each corpus, none waits for another to be read."""
    return [lambda wildcards, each=each: files_of(plan_of(each)) for each in SUITE.studies]


def gold(wildcards):
    return study(wildcards).paths.gold(wildcards.part)


def word_lists(wildcards):
    return study(wildcards).word_lists


def code(rule_name):
    return code_hash(ROOT / "workflow_scripts" / f"{rule_name}.py")


def environment(name):
    if name.endswith((".yaml", ".yml")):
        return str(Path(name).resolve())
    for_gpus = ROOT / "envs" / f"{name}-gpu.yaml"
    return str(
        for_gpus if SUITE.config.gpu and for_gpus.exists() else ROOT / "envs" / f"{name}.yaml"
    )


def log_file(name, folder=OUT):
    return f"{folder}/logs/{name}.log"


def benchmark_file(name, folder=OUT):
    return f"{folder}/benchmarks/{name}.tsv"


def doubling(first):
    """A resource that doubles on each retry."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)


def growing(first, per_megabyte):
    """For a job that takes in the whole corpus; docs/performance.md has the measurements."""

    def resource(wildcards, attempt):
        more = round(per_megabyte * study(wildcards).source.megabytes)
        return doubling(first + more)(wildcards, attempt)

    return resource


def drop_default_rate_limit():
    """Under a rate limit, each finished job makes Snakemake 9.27's scheduler wake once more every
    second, until it takes a whole core. No option lifts the default of 100 jobs a second.

    This reaches into the scheduler, so it does nothing where another version is built otherwise.
    """
    scheduler = getattr(workflow, "scheduler", None)
    limit = getattr(scheduler, "job_rate_limiter", None)
    if (getattr(limit, "max_jobs", None), getattr(limit, "timespan", None)) == (100, 1):
        scheduler.job_rate_limiter = None


def any_of(names):
    return "|".join(map(re.escape, sorted(set(names)))) or "(?!)"


wildcard_constraints:
    study=any_of(STUDIES),
    part="train|dev|test|all",
    shard=r"\d+",
    seed=r"\d+",
    name="[^/]+",
    family="|".join(TASKS),
