# Predictions to counts, and counts to scores and paired tests.


rule scores:
    input:
        of_the_whole_study("scores.parquet"),
        of_every_corpus("corpus/warnings.json"),


rule dev:
    """Scores on dev documents alone. No job of this target reads test gold."""
    input:
        of_the_whole_study("dev/scores.parquet"),


rule submissions:
    input:
        in_every_study(targets.submission_folders),


rule score_shard:
    """All of a family's systems share a job, as loading the scorers takes longer than using them."""
    input:
        unpack(word_lists),
        unpack(gold),
        **CORPUS,
        shards=scored_shards,
    output:
        counts=f"{SHARDS}/counts/{{family}}/{{part}}-{{shard}}.parquet",
    log:
        log_file("score_shard/{family}.{part}-{shard}"),
    benchmark:
        benchmark_file("score_shard/{family}.{part}-{shard}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1500),
        runtime=doubling(30),
    params:
        code=code("score_shard"),
        sources=scored_sources,
        size=SHARD_SIZE,
        scoring=scoring_of,
        metrics=standard_metrics,
        queries_from_references=queries_from_references,
    script:
        "../workflow_scripts/score_shard.py"


rule score_metric:
    """A metric that the config adds, for all summarizers, in its own environment."""
    input:
        unpack(word_lists),
        unpack(gold),
        **CORPUS,
        shards=scored_shards,
    output:
        counts=f"{SHARDS}/counts/metrics/{{metric}}/{{part}}-{{shard}}.parquet",
    log:
        log_file("score_metric/{metric}.{part}-{shard}"),
    benchmark:
        benchmark_file("score_metric/{metric}.{part}-{shard}")
    conda:
        metric_environment
    threads: lambda wildcards: metric_needs(wildcards).threads
    resources:
        mem_mb=metric_memory,
        runtime=metric_minutes,
        gpu=lambda wildcards: gpus_if(metric_needs(wildcards).gpu),
    params:
        code=code("score_shard"),
        sources=scored_sources,
        size=SHARD_SIZE,
        scoring=scoring_of,
        metrics=metric_specs,
        queries_from_references=queries_from_references,
    script:
        "../workflow_scripts/score_shard.py"


rule replicate_paper:
    """A method under the protocols of its own paper."""
    input:
        unpack(fit_inputs),
    output:
        counts=f"{SHARDS}/counts/replicated/{{system}}.parquet",
    log:
        log_file("replicate_paper/{system}"),
    benchmark:
        benchmark_file("replicate_paper/{system}")
    wildcard_constraints:
        system=PLAIN,
    conda:
        environment_of
    threads: lambda wildcards: for_fitting(wildcards, "threads")
    resources:
        mem_mb=fitting_memory_of,
        runtime=fitting_minutes_of,
        gpu=lambda wildcards: gpus_if(for_fitting(wildcards, "gpu")),
    params:
        code=code("replicate_paper"),
        spec=spec_of,
        replicate=code_of_replicate,
        most_documents=setting("training_documents"),
        source=lambda wildcards: source(id_of(wildcards), "dev", signature_of(wildcards)),
    script:
        "../workflow_scripts/replicate_paper.py"


rule write_submission:
    input:
        unpack(submitted_shards),
        **CORPUS,
    output:
        folder=directory(f"{OUT}/submissions/{{name}}"),
    log:
        log_file("write_submission/{name}"),
    benchmark:
        benchmark_file("write_submission/{name}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=code("write_submission"),
        seed=SUITE.config.seeds[0],
    script:
        "../workflow_scripts/write_submission.py"


rule score_run:
    input:
        lambda wildcards: study(wildcards).source.downloads,
        unpack(submitted_shards),
        run=run_folder,
        documents=DOCUMENTS,
        stop_list=f"{OUT}/corpus/stopwords.txt",
    output:
        counts=f"{SHARDS}/counts/runs/{{name}}.parquet",
    log:
        log_file("score_run/{name}"),
    benchmark:
        benchmark_file("score_run/{name}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=code("score_run"),
        run=run_settings,
        corpus=lambda wildcards: study(wildcards).source.settings,
        state=lambda wildcards: study(wildcards).source.content,
        gold=lambda wildcards: study(wildcards).source.declaration.official_gold,
    script:
        "../workflow_scripts/score_run.py"


rule aggregate_scores:
    input:
        counts=count_files,
        dev_scores=scores_that_fold_grids,
    output:
        counts=f"{OUT}/{{part}}/counts.parquet",
        documents=f"{OUT}/{{part}}/document_scores.parquet",
        scores=f"{OUT}/{{part}}/scores.parquet",
        comparisons=f"{OUT}/{{part}}/comparisons.parquet",
    log:
        log_file("aggregate_scores/{part}"),
    benchmark:
        benchmark_file("aggregate_scores/{part}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(2000, 4),
        runtime=growing(30, 0.1),
    params:
        code=code("aggregate_scores"),
        resamples=lambda wildcards: study(wildcards).config.scoring.resamples,
        corpus=lambda wildcards: study(wildcards).corpus_name,
        measures=measures_of,
        budgets=budgets_of,
        formulas=formulas_of,
        baselines=lambda wildcards: paired_tests(study(wildcards).catalog),
        grids=lambda wildcards: large_grids(study(wildcards).catalog),
        signature=signature_of_part,
    script:
        "../workflow_scripts/aggregate_scores.py"


rule gather_scores:
    input:
        scores=expand(f"{OUT}/{{part}}/scores.parquet", part=SCORED_PARTS, allow_missing=True),
        comparisons=expand(
            f"{OUT}/{{part}}/comparisons.parquet", part=SCORED_PARTS, allow_missing=True
        ),
    output:
        scores=report(f"{OUT}/scores.parquet", category="Tables"),
        comparisons=report(f"{OUT}/comparisons.parquet", category="Tables"),
    log:
        log_file("gather_scores"),
    benchmark:
        benchmark_file("gather_scores")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=code("gather_scores"),
    script:
        "../workflow_scripts/gather_scores.py"
