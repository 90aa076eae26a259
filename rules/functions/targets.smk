# The files that each target stands for.

import time

STARTED = time.time()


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
    stages = [
        feature_tables,
        prediction_tables,
        topline_tables,
        equation_tables,
        submission_folders,
    ]
    stages += [final_models] if CONFIG.score_test else []
    names = ("report/index.html", "scores.parquet", "comparisons.parquet", "study.json")
    files = [f"{OUT}/{name}" for name in (*names, "dev/counts.parquet", "test/counts.parquet")]
    return files + list(CORPUS.values()) + [file for stage in stages for file in stage(wildcards)]


def print_headlines():
    """Only where this run made the report; after another target, it may be out of date."""
    headlines = Path(OUT, "report", "headlines.txt")
    if headlines.is_file() and headlines.stat().st_mtime > STARTED:
        print(headlines.read_text("utf-8"))
