# Raw corpus to tables.


TO_FETCH = {
    each.source.path.name: each.source for each in STUDIES.values() if each.source.must_fetch
}
GOLD_APART = [each.location for each in STUDIES.values() if each.source.declaration.official_gold]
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
        expand([*ALL_BUT_TEST_GOLD.values(), *TEST_GOLD.values()], study=STUDIES),
        expand([PATHS.folds, PATHS.copies], study=STUDIES),


rule fetch_corpus:
    input:
        archive=lambda w: TO_FETCH[w.download].copy.archive or [],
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
        archive=lambda w: TO_FETCH[w.download].copy.archive_state,
        format=lambda w: TO_FETCH[w.download].format,
    script:
        "../workflow_scripts/fetch_corpus.py"


rule read_corpus:
    input:
        lambda w: study(w).source.downloads,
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
        lambda w: environment(study(w).source.declaration.environment)
    threads: lambda w: study(w).source.declaration.threads
    resources:
        **requests(mem_mb=2000, minutes=20, per_megabyte=(0.2, 0.5)),
    params:
        code=code("read_corpus"),
        settings=lambda w: study(w).source.settings,
        state=lambda w: study(w).source.content,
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
        lambda w: study(w).source.downloads,
    output:
        **TEST_GOLD,
    log:
        log_file("read_test_gold"),
    benchmark:
        benchmark_file("read_test_gold")
    wildcard_constraints:
        study=any_of(GOLD_APART),
    conda:
        lambda w: environment(study(w).source.declaration.environment)
    resources:
        **requests(mem_mb=2000, minutes=20),
    params:
        code=code("read_test_gold"),
        settings=lambda w: study(w).source.settings,
        state=lambda w: study(w).source.content,
    script:
        "../workflow_scripts/read_test_gold.py"


rule assign_folds:
    input:
        documents=CORPUS["documents"],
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
        code=code("assign_folds"),
        folds=setting("folds"),
    script:
        "../workflow_scripts/assign_folds.py"


rule find_copies:
    input:
        **CORPUS,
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
        code=code("find_copies"),
    script:
        "../workflow_scripts/find_copies.py"


rule check_corpus:
    input:
        **CORPUS,
        **PATHS.gold("dev"),
        test_gold=lambda w: (
            [*study(w).paths.gold("test").values()] if study(w).config.score_test else []
        ),
        others=lambda w: [f for at in study(w).other_corpora.values() for f in at.corpus.values()],
        copies=lambda w: [study(w).paths.copies] if plan(w).trained else [],
        folds=lambda w: [study(w).paths.folds] if plan(w).is_cross_validated else [],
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
        code=code("check_corpus"),
        corpus=lambda w: study(w).corpus_name,
        score_test=setting("score_test"),
        trained_on=lambda w: {
            name: each.corpus["documents"] for name, each in study(w).other_corpora.items()
        },
    script:
        "../workflow_scripts/check_corpus.py"


checkpoint plan_study:
    """What the corpus supports, and its number of shards, decide the rest of the graph."""
    input:
        **CORPUS,
        **PATHS.gold("dev"),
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
        code=code("plan_study"),
        shard_size=SHARD_SIZE,
        score_test=setting("score_test"),
        asking_servers=lambda w: study(w).asking_servers,
    script:
        "../workflow_scripts/plan_study.py"
