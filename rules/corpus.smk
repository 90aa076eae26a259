# Raw corpus to tables.


FINGERPRINT = STUDY.source.fingerprint()
TEST_GOLD = {
    f"test_{name}": f"{OUT}/corpus/gold/test/{name}.parquet"
    for name in ("annotations", "references", "repairs")
}


rule corpus:
    input:
        *CORPUS.values(),
        *gold("dev").values(),
        *gold("test").values(),
        FOLDS,


if STUDY.source.must_fetch:

    rule fetch_corpus:
        input:
            archive=STUDY.source.archive or [],
        output:
            corpus=directory(STUDY.source.downloads[0]),
        log:
            log_file("fetch_corpus"),
        benchmark:
            benchmark_file("fetch_corpus")
        localrule: True
        conda:
            "../envs/corpus.yaml"
        threads: 1
        resources:
            mem_mb=doubling(1000),
            runtime=doubling(60),
        params:
            archive=STUDY.source.archive_state,
            format=STUDY.source.format,
        script:
            "../workflow_scripts/fetch_corpus.py"


rule read_corpus:
    input:
        STUDY.source.downloads,
    output:
        **CORPUS,
        **gold("dev"),
        **({} if STUDY.source.declaration.official_gold else TEST_GOLD),
        background=f"{OUT}/corpus/background.parquet",
        repairs=f"{OUT}/corpus/repairs.parquet",
        stopwords=f"{OUT}/corpus/stopwords.txt",
    log:
        log_file("read_corpus"),
    benchmark:
        benchmark_file("read_corpus")
    conda:
        "../envs/corpus.yaml"
    threads: STUDY.source.declaration.threads
    resources:
        mem_mb=growing(2000, 4),
        runtime=growing(20, 0.5),
    params:
        code=code("read_corpus"),
        settings=STUDY.source.settings,
        language=CONFIG.language,
        state=FINGERPRINT,
    script:
        "../workflow_scripts/read_corpus.py"


if STUDY.source.declaration.official_gold:

    rule read_test_gold:
        input:
            STUDY.source.downloads,
        output:
            **TEST_GOLD,
        log:
            log_file("read_test_gold"),
        benchmark:
            benchmark_file("read_test_gold")
        conda:
            "../envs/corpus.yaml"
        threads: 1
        resources:
            mem_mb=doubling(2000),
            runtime=doubling(20),
        params:
            code=code("read_test_gold"),
            settings=STUDY.source.settings,
            state=FINGERPRINT,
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
        folds=CONFIG.folds,
    script:
        "../workflow_scripts/assign_folds.py"


checkpoint plan_study:
    """What the corpus supports, and its number of shards, decide the rest of the graph."""
    input:
        **CORPUS,
        **gold("dev"),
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
        shard_size=CONFIG.shard_size,
        score_test=CONFIG.score_test,
    script:
        "../workflow_scripts/plan_study.py"
