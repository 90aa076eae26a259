# The validated study, and what the rules of every stage share.

import json
import re
from functools import cache

from sumlab.core.errors import InputError
from sumlab.method import GOLD_SPANS, TOPLINES, Need
from sumlab.engine.registry import TASKS
from sumlab.study.codehash import code_hash
from sumlab.study.study import Study
from sumlab.study.software import package_versions
from sumlab.study.source import fingerprint

WITH_CONDA = bool(workflow.deployment_settings.deployment_method)
try:
    STUDY = Study(config)
    if not WITH_CONDA:
        STUDY.catalog.check_packages()
except InputError as error:
    print(f"sumlab: {error}", file=sys.stderr)
    sys.exit(2)

CONFIG, CATALOG, OUT, SHARDS = STUDY.config, STUDY.catalog, STUDY.folder, STUDY.shards
CORPUS_MEGABYTES = STUDY.source.megabytes
PARTS = ("dev", "test")
DOCUMENTS, FOLDS = f"{OUT}/corpus/documents.parquet", f"{OUT}/corpus/folds.parquet"
CORPUS = {
    "documents": DOCUMENTS,
    "sentences": f"{OUT}/corpus/sentences.parquet",
    "queries": f"{OUT}/corpus/queries.parquet",
}


def gold(part):
    return {
        name: f"{OUT}/corpus/gold/{part}/{name}.parquet" for name in ("annotations", "references")
    }


def code(rule_name):
    return code_hash(ROOT / "workflow_scripts" / f"{rule_name}.py")


def log_file(name):
    return f"{OUT}/logs/{name}.log"


def benchmark_file(name):
    return f"{OUT}/benchmarks/{name}.tsv"


def doubling(first):
    """A resource that doubles on each retry."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)


def growing(first, per_megabyte):
    """For a job that takes in the whole corpus; docs/performance.md has the measurements."""
    return doubling(first + round(per_megabyte * CORPUS_MEGABYTES))


def drop_default_rate_limit():
    """Under a rate limit, each finished job makes Snakemake 9.27's scheduler wake once more every
    second, until it takes a whole core. No option lifts the default of 100 jobs a second."""
    limit = workflow.scheduler.job_rate_limiter
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def any_of(keys):
    return "|".join(re.escape(f"{key.family}/{key.name}") for key in keys) or "(?!)"


def plan():
    path = checkpoints.plan_study.get().output.plan
    return read_plan(str(path), os.stat(path).st_mtime_ns)


@cache
def read_plan(path, modified):
    return json.loads(Path(path).read_text())


def shards_of(keys):
    return [
        f for key in sorted(keys) for part in PARTS for f in STUDY.shard_files(key, part, plan())
    ]


def scored(family):
    keys = STUDY.scored(plan(), "dev") + STUDY.scored(plan(), "test")
    return {key for key in keys if key.family == family and key != GOLD_SPANS}


wildcard_constraints:
    part="dev|test|all",
    shard=r"\d+",
    seed=r"\d+",
    name="[^/]+",
    family="|".join(TASKS),
