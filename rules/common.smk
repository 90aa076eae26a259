# The config's studies, and what the rules of every stage share.
#
# `{study}` is a folder under results/: a study's name, or `<name>/corpora/<corpus>` for each corpus
# of a study that has several. `{batch}` is `family/name`: one system, or the members of a grid or
# sweep that share their jobs. `w` is short for a job's wildcards.

import json
import re
from functools import cache

from sumlab.core.errors import InputError
from sumlab.core.plugins.registry import TASKS
from sumlab.workflow import targets
from sumlab.workflow.checks import config_warnings
from sumlab.workflow.loading import load_studies
from sumlab.workflow.machine import check_machine
from sumlab.workflow.paths import Paths
from sumlab.workflow.plan import plans_of

try:
    STUDIES = {each.location: each for each in load_studies(config)}
    for each in STUDIES.values() if IS_THE_LAUNCH else []:
        check_machine(each, WITH_CONDA)
        for warning in config_warnings(each):
            print(f"warning: {each.corpus_name}: {warning}", file=sys.stderr)
except InputError as error:
    print(f"sumlab: {error}", file=sys.stderr)
    sys.exit(2)

FIRST = next(iter(STUDIES.values()))  # for what all corpora share
ALL = f"results/{FIRST.name}"
PATHS = Paths("results/{study}", FIRST.config.shard_size)
OUT = PATHS.folder
STARTED = time.time()


def findings(study):
    """Snakemake interrupts whoever asks until the corpus has been read, and then asks again."""
    path = checkpoints.plan_study.get(study=study.location).output.plan
    return json.loads(Path(path).read_text())


PLANS = plans_of(STUDIES.values(), findings)


# A rule's job. `make` is the `of` of a class in sumlab/workflow/jobs/.


@cache
def planned(make, study=FIRST.location, **other_wildcards):
    return make(PLANS[STUDIES[study].key], **other_wildcards)


def job_of(make):
    return lambda w: planned(make, **w)


def inputs_of(make):
    return lambda w: planned(make, **w).inputs


def environment_of(make):
    return lambda w: environment(planned(make, **w).resources.environment)


def threads_of(make):
    return lambda w: planned(make, **w).resources.threads


def resources_of(make):
    """Memory and time double on each retry."""
    return {
        "mem_mb": lambda w, attempt: planned(make, **w).resources.mem_mb * 2 ** (attempt - 1),
        "runtime": lambda w, attempt: planned(make, **w).resources.minutes * 2 ** (attempt - 1),
        "gpu": lambda w: 1 if FIRST.config.gpu and planned(make, **w).resources.gpu else None,
    }


def requests(mem_mb, minutes, per_megabyte=(0, 0)):
    """The same, for a job that declares none. They may grow with a user's corpus, as
    docs/performance.md has measured."""

    def resource(first, growth):
        def on_attempt(wildcards, attempt):
            more = round(growth * STUDIES[wildcards.study].source.megabytes) if growth else 0
            return (first + more) * 2 ** (attempt - 1)

        return on_attempt

    return {
        "mem_mb": resource(mem_mb, per_megabyte[0]),
        "runtime": resource(minutes, per_megabyte[1]),
    }


def environment(name):
    if name.endswith((".yaml", ".yml")):
        return str(Path(name).resolve())
    for_gpus = ROOT / "envs" / f"{name}-gpu.yaml"
    uses_gpus = FIRST.config.gpu and for_gpus.exists()
    return str(for_gpus if uses_gpus else ROOT / "envs" / f"{name}.yaml")


# Files and their names


def in_every_study(files_of):
    """A target's input. With one function for each corpus, none waits for another to be read."""
    return [lambda w, plan=plan: files_of(plan) for plan in PLANS.values()]


def of_every_corpus(*names):
    return [f"{each.paths.folder}/{name}" for each in STUDIES.values() for name in names]


def of_the_whole_study(*names):
    return [f"{ALL}/{name}" for name in names]


def any_of(names):
    return "|".join(map(re.escape, sorted(set(names)))) or "(?!)"


def log_file(name, folder=OUT):
    return f"{folder}/logs/{name}.log"


def benchmark_file(name, folder=OUT):
    return f"{folder}/benchmarks/{name}.tsv"


wildcard_constraints:
    study=any_of(STUDIES),
    part="train|dev|test|all",
    shard=r"\d+",
    name="[^/]+",
    family="|".join(TASKS),
