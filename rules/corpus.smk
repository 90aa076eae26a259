# Raw corpus to tables.

from sumlab.workflow.jobs.corpus import CheckJob, CopiesJob, FetchJob, FoldsJob, PlanJob, ReadJob

TO_FETCH = {
    each.source.path.name: each.source for each in STUDIES.values() if each.source.must_fetch
}
GOLD_APART = [each.location for each in STUDIES.values() if each.source.declaration.official_gold]
ALL_BUT_TEST_GOLD = {
    **PATHS.corpus,
    **PATHS.gold("dev"),
    "background": f"{OUT}/corpus/background.parquet",
    "repairs": f"{OUT}/corpus/repairs.parquet",
    "stopwords": PATHS.stopwords,
}
TEST_GOLD = {
    f"test_{name}": f"{OUT}/corpus/gold/test/{name}.parquet"
    for name in ("annotations", "references", "fields", "repairs")
}


rule corpus:
    input:
        expand([*ALL_BUT_TEST_GOLD.values(), *TEST_GOLD.values()], study=STUDIES),
        expand([PATHS.folds, PATHS.copies], study=STUDIES),


rule fetch_corpus:
    input:
        lambda w: FetchJob.of(TO_FETCH[w.download]).archive or [],
    output:
        corpus=directory("resources/{download}"),
    log:
        log_file("fetch_corpus/{download}", ALL),
    benchmark:
        benchmark_file("fetch_corpus/{download}", ALL)
    wildcard_constraints:
        download=any_of(TO_FETCH),
    localrule: True
    conda:
        "../envs/corpus.yaml"
    resources:
        **requests(mem_mb=1000, minutes=60),
    params:
        job=lambda w: FetchJob.of(TO_FETCH[w.download]),
    script:
        "../workflow_scripts/fetch_corpus.py"


rule read_corpus:
    input:
        inputs_of(ReadJob.of),
    output:
        **ALL_BUT_TEST_GOLD,
        **TEST_GOLD,
    log:
        log_file("read_corpus"),
    benchmark:
        benchmark_file("read_corpus")
    wildcard_constraints:
        study=any_of(STUDIES.keys() - GOLD_APART),
    conda:
        environment_of(ReadJob.of)
    threads: threads_of(ReadJob.of)
    resources:
        **resources_of(ReadJob.of),
    params:
        job=job_of(ReadJob.of),
    script:
        "../workflow_scripts/read_corpus.py"


use rule read_corpus as read_all_but_test_gold with:
    output:
        **ALL_BUT_TEST_GOLD,
    wildcard_constraints:
        study=any_of(GOLD_APART),


rule read_test_gold:
    input:
        inputs_of(ReadJob.of),
    output:
        **TEST_GOLD,
    log:
        log_file("read_test_gold"),
    benchmark:
        benchmark_file("read_test_gold")
    wildcard_constraints:
        study=any_of(GOLD_APART),
    conda:
        environment_of(ReadJob.of)
    resources:
        **requests(mem_mb=2000, minutes=20),
    params:
        job=job_of(ReadJob.of),
    script:
        "../workflow_scripts/read_test_gold.py"


rule assign_folds:
    input:
        inputs_of(FoldsJob.of),
    output:
        folds=PATHS.folds,
    log:
        log_file("assign_folds"),
    benchmark:
        benchmark_file("assign_folds")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=500, minutes=10),
    params:
        job=job_of(FoldsJob.of),
    script:
        "../workflow_scripts/assign_folds.py"


rule find_copies:
    input:
        inputs_of(CopiesJob.of),
    output:
        copies=PATHS.copies,
    log:
        log_file("find_copies"),
    benchmark:
        benchmark_file("find_copies")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10, per_megabyte=(0.5, 0.05)),
    params:
        job=job_of(CopiesJob.of),
    script:
        "../workflow_scripts/find_copies.py"


rule check_corpus:
    input:
        inputs_of(CheckJob.of),
    output:
        warnings=f"{OUT}/corpus/warnings.json",
    log:
        log_file("check_corpus"),
    benchmark:
        benchmark_file("check_corpus")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10, per_megabyte=(0.5, 0.05)),
    params:
        job=job_of(CheckJob.of),
    script:
        "../workflow_scripts/check_corpus.py"


checkpoint plan_study:
    """What the corpus supports, and its number of shards, decide the rest of the graph."""
    input:
        inputs_of(PlanJob.of),
    output:
        plan=PATHS.plan,
    log:
        log_file("plan_study"),
    benchmark:
        benchmark_file("plan_study")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10, per_megabyte=(1, 0.05)),
    params:
        job=job_of(PlanJob.of),
    script:
        "../workflow_scripts/plan_study.py"
