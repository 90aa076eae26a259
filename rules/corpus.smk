# Raw corpus to tables.


TO_FETCH = {each.source.path.name: each.source for each in SUITE.studies if each.source.must_fetch}
GOLD_APART = [each.location for each in SUITE.studies if each.source.declaration.official_gold]
ALL_BUT_TEST_GOLD = {
    **CORPUS,
    **PATHS.gold("dev"),
    "background": f"{OUT}/corpus/background.parquet",
    "repairs": f"{OUT}/corpus/repairs.parquet",
    "stopwords": f"{OUT}/corpus/stopwords.txt",
}
TEST_GOLD = {
    f"test_{name}": f"{OUT}/corpus/gold/test/{name}.parquet"
    for name in ("annotations", "references", "repairs")
}


rule corpus:
    input:
        expand([*ALL_BUT_TEST_GOLD.values(), *TEST_GOLD.values(), FOLDS], study=STUDIES),


rule fetch_corpus:
    input:
        archive=lambda wildcards: TO_FETCH[wildcards.download].archive or [],
    output:
        corpus=directory("resources/{download}"),
    log:
        log_file("fetch_corpus/{download}", SUITE.folder),
    benchmark:
        benchmark_file("fetch_corpus/{download}", SUITE.folder)
    wildcard_constraints:
        download=any_of(TO_FETCH),
    localrule: True
    conda:
        "../envs/corpus.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(60),
    params:
        archive=lambda wildcards: TO_FETCH[wildcards.download].archive_state,
        format=lambda wildcards: TO_FETCH[wildcards.download].format,
    script:
        "../workflow_scripts/fetch_corpus.py"


rule read_corpus:
    input:
        lambda wildcards: study(wildcards).source.downloads,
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
        lambda wildcards: environment(study(wildcards).source.declaration.environment)
    threads: lambda wildcards: study(wildcards).source.declaration.threads
    resources:
        mem_mb=growing(2000, 0.2),
        runtime=growing(20, 0.5),
    params:
        code=code("read_corpus"),
        settings=lambda wildcards: study(wildcards).source.settings,
        state=lambda wildcards: study(wildcards).source.content,
        language=setting("language"),
        validation=setting("validation"),
    script:
        "../workflow_scripts/read_corpus.py"


use rule read_corpus as read_all_but_test_gold with:
    output:
        **ALL_BUT_TEST_GOLD,
    wildcard_constraints:
        study=any_of(GOLD_APART),


rule read_test_gold:
    input:
        lambda wildcards: study(wildcards).source.downloads,
    output:
        **TEST_GOLD,
    log:
        log_file("read_test_gold"),
    benchmark:
        benchmark_file("read_test_gold")
    wildcard_constraints:
        study=any_of(GOLD_APART),
    conda:
        lambda wildcards: environment(study(wildcards).source.declaration.environment)
    threads: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(20),
    params:
        code=code("read_test_gold"),
        settings=lambda wildcards: study(wildcards).source.settings,
        state=lambda wildcards: study(wildcards).source.content,
    script:
        "../workflow_scripts/read_test_gold.py"


rule assign_folds:
    input:
        documents=DOCUMENTS,
    output:
        folds=FOLDS,
    log:
        log_file("assign_folds"),
    benchmark:
        benchmark_file("assign_folds")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(500),
        runtime=doubling(10),
    params:
        code=code("assign_folds"),
        folds=setting("folds"),
    script:
        "../workflow_scripts/assign_folds.py"


rule check_corpus:
    input:
        tables_to_check,
        **CORPUS,
    output:
        warnings=f"{OUT}/corpus/warnings.json",
    log:
        log_file("check_corpus"),
    benchmark:
        benchmark_file("check_corpus")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 0.5),
        runtime=growing(10, 0.05),
    params:
        code=code("check_corpus"),
        corpus=lambda wildcards: study(wildcards).corpus_name,
        score_test=setting("score_test"),
        trained_on=documents_trained_on,
    script:
        "../workflow_scripts/check_corpus.py"


checkpoint plan_study:
    """What the corpus supports, and its number of shards, decide the rest of the graph."""
    input:
        **CORPUS,
        **PATHS.gold("dev"),
    output:
        plan=f"{OUT}/corpus/plan.json",
    log:
        log_file("plan_study"),
    benchmark:
        benchmark_file("plan_study")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 1),
        runtime=growing(10, 0.05),
    params:
        code=code("plan_study"),
        shard_size=SHARD_SIZE,
        score_test=setting("score_test"),
    script:
        "../workflow_scripts/plan_study.py"
