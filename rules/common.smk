# The validated study, and the functions that the rules' inputs, params and resources use.

import json
import re
import time
from functools import cache


from sumlab.errors import InputError
from sumlab.method import GOLD_SPANS, TOPLINES, Need
from sumlab.study.catalog import TASKS
from sumlab.study.codehash import code_hash
from sumlab.study.layout import Study
from sumlab.study.software import package_versions
from sumlab.study.source import DOWNLOAD, fingerprint

WITH_CONDA = bool(workflow.deployment_settings.deployment_method)
try:
    STUDY = Study(config)
    if not WITH_CONDA:
        STUDY.catalog.check_packages()
except InputError as error:
    print(f"sumlab: {error}", file=sys.stderr)
    sys.exit(2)

# Jobs must import this tree's library, even where another sumlab is installed.
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [sys.path[0], os.getenv("PYTHONPATH")])))

CONFIG, CATALOG, OUT, SHARDS = STUDY.config, STUDY.catalog, STUDY.folder, STUDY.shards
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


def any_of(keys):
    return "|".join(re.escape(f"{key.family}/{key.name}") for key in keys) or "(?!)"


def plan():
    path = checkpoints.plan_study.get().output.plan
    return read_plan(str(path), os.stat(path).st_mtime_ns)


@cache
def read_plan(path, modified):
    return json.loads(Path(path).read_text())


def key_of(wildcards):
    return Need(*wildcards.system.split("/"))


def system_of(wildcards):
    return CATALOG.systems[key_of(wildcards)]


def spec_of(wildcards):
    return CATALOG.spec(key_of(wildcards))


def environment_of(wildcards):
    name = system_of(wildcards).declaration.environment
    return str(
        Path(name).resolve() if name.endswith((".yaml", ".yml")) else ROOT / "envs" / f"{name}.yaml"
    )


def group_of(wildcards):
    """On a cluster, methods that wait for nothing else share a submission."""
    system = system_of(wildcards)
    declared = system.declaration
    is_light = declared.environment == "core" and not (declared.needs or system.method.trained)
    return "light" if is_light else None


def threads_of(wildcards):
    return system_of(wildcards).declaration.threads


def memory_of(wildcards, attempt):
    return system_of(wildcards).declaration.mem_mb * 2 ** (attempt - 1)


def minutes_of(wildcards, attempt):
    return system_of(wildcards).declaration.minutes * 2 ** (attempt - 1)


def gpus_of(wildcards):
    return 1 if CONFIG.gpu and system_of(wildcards).declaration.gpu else None


def file_states(wildcards):
    return [fingerprint(Path(file)) for file in system_of(wildcards).declaration.files]


def needed(needs, part, shards):
    return {":".join(need): STUDY.need_files(need, part, shards) for need in needs}


def fit_inputs(wildcards):
    system = system_of(wildcards)
    declared = system.declaration
    needs = [need for need in (*declared.needs, *declared.training_needs) if need != GOLD_SPANS]
    inputs = CORPUS | gold("dev")
    if not declared.cross_validated:
        vectors = [need for need in needs if need.family == "vectors"]
        return inputs | needed(vectors, "dev", []) | {"text": f"{OUT}/corpus/background.parquet"}
    folds = {} if wildcards.get("part") == "test" else {"folds": FOLDS}
    return inputs | folds | needed(needs, "dev", range(plan()["shards"]["dev"]))


def predict_inputs(wildcards):
    """No gold is among them."""
    system = system_of(wildcards)
    needs = system.declaration.needs
    inputs = CORPUS | needed(needs, wildcards.part, [wildcards.shard])
    if system.method.trained:
        inputs["models"] = STUDY.model_folder(system.key, wildcards.part)
    by_fold = system.method.trained and system.declaration.cross_validated
    if wildcards.part == "dev" and (by_fold or any(need.family == "equations" for need in needs)):
        inputs["folds"] = FOLDS
    return inputs


def candidate_shards(wildcards):
    candidates = system_of(wildcards).candidates
    return [STUDY.shard_file(c.key, wildcards.part, wildcards.shard) for c in candidates]


def all_candidate_shards(wildcards):
    return [
        f for c in system_of(wildcards).candidates for f in STUDY.shard_files(c.key, "dev", plan())
    ]


def shards_of(keys):
    return [
        f for key in sorted(keys) for part in PARTS for f in STUDY.shard_files(key, part, plan())
    ]


def scored(family):
    keys = STUDY.scored(plan(), "dev") + STUDY.scored(plan(), "test")
    return {key for key in keys if key.family == family and key != GOLD_SPANS}


def source(key, part):
    """Whose counts a scoring job makes."""
    return [TASKS[key.family], part, STUDY.protocol(key), key.name, STUDY.signature(key)]


def source_of(wildcards):
    return source(key_of(wildcards), "dev")


def scored_keys(wildcards):
    return sorted(
        key for key in STUDY.scored(plan(), wildcards.part) if key.family == wildcards.family
    )


def scored_sources(wildcards):
    return [source(key, wildcards.part) for key in scored_keys(wildcards)]


def scored_shards(wildcards):
    return [
        STUDY.shard_file(key, wildcards.part, wildcards.shard) for key in scored_keys(wildcards)
    ]


def rouge_settings(family):
    if family != "summarizers":
        return {}
    settings = CONFIG.scoring.model_dump(include={"references", "average", "rouge_score"})
    # rouge-score keeps only a-z and 0-9, so it would misreport other languages.
    settings["rouge_score"] &= CONFIG.language == "en"
    return settings | {"tokens": STUDY.tokens}


def has_official_gold():
    return STUDY.source.format == "clscisumm"


def count_files(wildcards):
    keys, part = STUDY.scored(plan(), wildcards.part), wildcards.part
    families = sorted({key.family for key in keys})
    files = [
        f for family in families for f in STUDY.shard_files(Need("counts", family), part, plan())
    ]
    if keys and STUDY.learns_equations(plan()):
        files.append(f"{SHARDS}/counts/equations/{part}.parquet")
    if part == "dev":
        own = [
            CATALOG.systems[key] for key in keys if key in CATALOG.systems and "@" not in key.name
        ]
        papers = [s for s in own if s.method.defines("replicate") and not s.candidates]
        return files + [f"{SHARDS}/counts/replicated/{s.family}/{s.name}.parquet" for s in papers]
    runs = [s.name for s in CONFIG.submissions] + list(CONFIG.runs) if has_official_gold() else []
    return files + [f"{SHARDS}/counts/runs/{name}.parquet" for name in runs]


def submission_of(wildcards):
    return next(s for s in CONFIG.submissions if s.name == wildcards.name)


def submission_inputs(wildcards):
    own = submission_of(wildcards)
    facets, summaries = Need("facets", f"{own.facets}@{own.linker}"), Need(
        "summarizers", own.summarizer
    )
    return {
        "links": STUDY.shard_files(facets, "test", plan()),
        "summaries": STUDY.shard_files(summaries, "test", plan()),
    }


def run_folder(wildcards):
    return CONFIG.runs.get(wildcards.name) or f"{OUT}/submissions/{wildcards.name}"


def run_settings(wildcards):
    """Our own submissions have their corrected scores from the tables already."""
    if wildcards.name in CONFIG.runs:
        state = fingerprint(Path(run_folder(wildcards)))
        return {
            "profiles": ["official", "corrected"],
            "signature": f"run:{wildcards.name}",
            "state": state,
        }
    own = submission_of(wildcards)
    keys = [Need("facets", f"{own.facets}@{own.linker}"), Need("summarizers", own.summarizer)]
    signature = "|".join(dict.fromkeys("|".join(map(STUDY.signature, keys)).split("|")))
    return {"profiles": ["official"], "signature": signature}


def feature_tables(wildcards):
    return [f"{OUT}/features/{key.name}.parquet" for key in STUDY.used(plan(), "features")]


def final_models(wildcards):
    keys = [key for family in TASKS for key in STUDY.used(plan(), family) if key in CATALOG.systems]
    systems = [CATALOG.systems[key] for key in keys]
    return sorted(
        {
            STUDY.model_folder(s.key, "test")
            for s in systems
            if s.method.trained and not s.candidates
        }
    )


def prediction_tables(wildcards):
    return [f"{OUT}/predictions/{family}.parquet" for family in TASKS if scored(family)]


def topline_tables(wildcards):
    return [f"{OUT}/toplines/{name}.parquet" for name in ("toplines", "labels") if CONFIG.topline]


def equation_tables(wildcards):
    names = ("positions", *PARTS) if STUDY.learns_equations(plan()) else ()
    return [f"{OUT}/equations/{name}.parquet" for name in names]


def submission_folders(wildcards):
    return [f"{OUT}/submissions/{s.name}" for s in CONFIG.submissions if plan()["shards"]["test"]]


def choice_files(wildcards):
    keys = [key for family in TASKS for key in sorted(scored(family)) if key in CATALOG.systems]
    return sorted({STUDY.choice_file(key) for key in keys if CATALOG.systems[key].candidates})


def everything(wildcards):
    stages = (
        feature_tables,
        final_models,
        prediction_tables,
        topline_tables,
        equation_tables,
        submission_folders,
    )
    names = ("report/index.html", "scores.parquet", "comparisons.parquet", "study.json")
    files = [f"{OUT}/{name}" for name in (*names, "dev/counts.parquet", "test/counts.parquet")]
    return files + list(CORPUS.values()) + [file for stage in stages for file in stage(wildcards)]


def print_headlines():
    """Only where this run made the report; after another target, it may be out of date."""
    headlines = Path(OUT, "report", "headlines.txt")
    if headlines.is_file() and headlines.stat().st_mtime > STARTED:
        print(headlines.read_text("utf-8"))


STARTED = time.time()


wildcard_constraints:
    part="dev|test|all",
    shard=r"\d+",
    seed=r"\d+",
    name="[^/]+",
    family="|".join(TASKS),
