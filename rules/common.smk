# The config's studies, and what the rules of every stage share.
#
# `{study}` is a folder under results/: a study's name, or `<name>/corpora/<corpus>` for each corpus
# of a study that has several. `{batch}` is `family/name`: one system, or the members of a grid or
# sweep that share their jobs. `w` is short for a job's wildcards.

import json
import re
from dataclasses import replace
from functools import cache

from sumlab.core.errors import InputError
from sumlab.core.plugins.code_hash import code_hash
from sumlab.core.plugins.registry import TASKS, plugin_file
from sumlab.workflow import targets
from sumlab.workflow.checks import config_warnings
from sumlab.workflow.design import design_of, measures_of
from sumlab.workflow.loading import load_studies
from sumlab.workflow.machine import check_machine
from sumlab.workflow.paths import Paths
from sumlab.workflow.plan import SCORED_PARTS, Plan, sources
from sumlab.workflow.record import scored_in, study_record, sweep_warnings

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
SHARD_SIZE = FIRST.config.shard_size
PATHS = Paths("results/{study}", SHARD_SIZE)
OUT, SHARDS, CORPUS = PATHS.folder, PATHS.shards, PATHS.corpus
STARTED = time.time()


def study(w):
    return STUDIES[w.study]


def systems(w):
    return study(w).batch(w.batch)


def plan(w):
    return plan_in(study(w).paths.folder)


def plan_in(folder):
    """Waits until the corpus has been read."""
    location = folder.removeprefix("results/")
    path = checkpoints.plan_study.get(study=location).output.plan
    return read_plan(location, str(path), os.stat(path).st_mtime_ns)


@cache
def read_plan(location, path, modified):
    return Plan(STUDIES[location], json.loads(Path(path).read_text()), plan_in)


def setting(key):
    """A parameter that is one key of the study's config."""
    return lambda w: study(w).config.model_dump(include={key})[key]


def in_every_study(files_of):
    """A target's input. With one function for each corpus, none waits for another to be read."""
    return [lambda w, each=each: files_of(plan_in(each.paths.folder)) for each in STUDIES.values()]


def of_every_corpus(*names):
    return [f"{each.paths.folder}/{name}" for each in STUDIES.values() for name in names]


def of_the_whole_study(*names):
    return [f"{ALL}/{name}" for name in names]


def any_of(names):
    return "|".join(map(re.escape, sorted(set(names)))) or "(?!)"


def batches_where(condition):
    """A constraint for the `{batch}` wildcard."""
    every = (system for each in STUDIES.values() for system in each.systems.values())
    return any_of(
        system.batch for system in every if system.method and system.batch and condition(system)
    )


def code(rule_name):
    return code_hash(ROOT / "workflow_scripts" / f"{rule_name}.py")


def log_file(name, folder=OUT):
    return f"{folder}/logs/{name}.log"


def benchmark_file(name, folder=OUT):
    return f"{folder}/benchmarks/{name}.tsv"


def environment(name):
    if name.endswith((".yaml", ".yml")):
        return str(Path(name).resolve())
    for_gpus = ROOT / "envs" / f"{name}-gpu.yaml"
    uses_gpus = FIRST.config.gpu and for_gpus.exists()
    return str(for_gpus if uses_gpus else ROOT / "envs" / f"{name}.yaml")


def requests(mem_mb, minutes, per_megabyte=(0, 0)):
    """Memory and time. They double on each retry, and may grow with a user's corpus, as
    docs/performance.md has measured."""

    def resource(first, growth):
        def on_attempt(wildcards, attempt):
            more = round(growth * study(wildcards).source.megabytes) if growth else 0
            return (first + more) * 2 ** (attempt - 1)

        return on_attempt

    return {
        "mem_mb": resource(mem_mb, per_megabyte[0]),
        "runtime": resource(minutes, per_megabyte[1]),
    }


def declared(resources_of):
    """The same, where a method or a metric declares them."""
    return {
        "mem_mb": lambda w, attempt: resources_of(w).mem_mb * 2 ** (attempt - 1),
        "runtime": lambda w, attempt: resources_of(w).minutes * 2 ** (attempt - 1),
        "gpu": lambda w: 1 if FIRST.config.gpu and resources_of(w).gpu else None,
    }


def for_predicting(w):
    each = systems(w)[0].resources
    return replace(each, minutes=each.minutes * len(systems(w)))


def for_fitting(w):
    """Training takes a sample, so a larger corpus needs no more. A long paper has 30 kB."""
    each = systems(w)[0].fit_resources
    megabytes = min(study(w).source.megabytes, 0.03 * study(w).config.training_documents)
    minutes = (each.minutes + round(0.5 * megabytes)) * len(systems(w))
    return replace(each, mem_mb=each.mem_mb + round(10 * megabytes), minutes=minutes)


def for_choosing(w):
    """A sweep is chosen on all shards at once."""
    (metric,) = metrics_to_choose_by(w) or [study(w).metrics["words"]]
    each, megabytes = metric.declaration, round(study(w).source.megabytes)
    return replace(each, mem_mb=each.mem_mb + megabytes, minutes=each.minutes + megabytes // 20)


def metrics_to_choose_by(w):
    return [study(w).objective_metric] if w.sweep.startswith("summarizers/") else []


def print_headlines():
    """Only where this run made the report; after another target, it may be out of date."""
    headlines = Path(ALL, "report", "headlines.txt")
    if headlines.is_file() and headlines.stat().st_mtime > STARTED:
        print(headlines.read_text("utf-8"))


wildcard_constraints:
    study=any_of(STUDIES),
    part="train|dev|test|all",
    shard=r"\d+",
    name="[^/]+",
    family="|".join(TASKS),
