# Predictions to counts, and counts to scores and paired tests.


rule scores:
    input:
        f"{OUT}/scores.parquet",


rule dev:
    """Cross-validated scores alone. No job of this target reads test gold."""
    input:
        f"{OUT}/dev/scores.parquet",


rule submissions:
    input:
        submission_folders,


rule score_shard:
    """All of a family's systems share a job, as loading the scorers takes longer than using them."""
    input:
        unpack(lambda wildcards: gold(wildcards.part)),
        **CORPUS,
        shards=scored_shards,
        stop_list=STUDY.stop_list,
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
        size=CONFIG.shard_size,
        scoring=lambda wildcards: scoring_settings(wildcards.family),
        metrics=standard_metrics,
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
    threads: threads_of
    resources:
        mem_mb=training_memory_of,
        runtime=training_minutes_of,
        gpu=gpus_of,
    params:
        code=code("replicate_paper"),
        spec=spec_of,
        files=file_states,
        source=source_of,
    script:
        "../workflow_scripts/replicate_paper.py"


rule write_submission:
    input:
        unpack(submission_inputs),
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
        seed=CONFIG.seeds[0],
    script:
        "../workflow_scripts/write_submission.py"


rule score_run:
    input:
        STUDY.source.downloads,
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
        corpus=STUDY.source.settings,
        gold=STUDY.source.declaration.official_gold,
    script:
        "../workflow_scripts/score_run.py"


rule aggregate_scores:
    input:
        counts=count_files,
    output:
        counts=f"{OUT}/{{part}}/counts.parquet",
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
        resamples=CONFIG.scoring.resamples,
        corpus=STUDY.source.name,
        measures=json.loads(json.dumps(STUDY.metrics.measures())),
        formulas=[m.spec for m in STUDY.metrics.by_name.values() if m.metric.has_formula],
        baselines=paired_tests(STUDY),
        signature=STUDY.study_signature,
    script:
        "../workflow_scripts/aggregate_scores.py"


rule gather_scores:
    input:
        scores=expand(f"{OUT}/{{part}}/scores.parquet", part=PARTS),
        comparisons=expand(f"{OUT}/{{part}}/comparisons.parquet", part=PARTS),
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
