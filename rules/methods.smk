# One generic pair of rules fits and runs every method. `{system}` is `family/name`.


PLAIN = any_of(key for key, system in CATALOG.systems.items() if not system.candidates)
SWEEPS = any_of(key for key, system in CATALOG.systems.items() if system.candidates)


rule features:
    input:
        feature_tables,


rule models:
    input:
        final_models,


rule predictions:
    input:
        prediction_tables,


rule fit_system:
    input:
        unpack(fit_inputs),
    output:
        models=directory(f"{OUT}/models/{{system}}/{{part}}"),
    log:
        log_file("fit_system/{system}.{part}"),
    benchmark:
        benchmark_file("fit_system/{system}.{part}")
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
        code=code("fit_system"),
        spec=spec_of,
        files=file_states,
        digest=lambda wildcards: (
            STUDY.model_digest(key_of(wildcards)) if wildcards.part == "all" else ""
        ),
    script:
        "../workflow_scripts/fit_system.py"


rule predict_shard:
    input:
        unpack(predict_inputs),
    output:
        shard=f"{SHARDS}/{{system}}/{{part}}-{{shard}}.parquet",
    log:
        log_file("predict_shard/{system}.{part}-{shard}"),
    benchmark:
        benchmark_file("predict_shard/{system}.{part}-{shard}")
    wildcard_constraints:
        system=PLAIN,
    group:
        group_of
    conda:
        environment_of
    threads: threads_of
    resources:
        mem_mb=memory_of,
        runtime=minutes_of,
        gpu=gpus_of,
    params:
        code=code("predict_shard"),
        spec=spec_of,
        files=file_states,
        size=CONFIG.shard_size,
    script:
        "../workflow_scripts/predict_shard.py"


rule take_gold_spans:
    """The spans without their facets, for what is scored from gold spans."""
    input:
        unpack(lambda wildcards: gold(wildcards.part)),
        **CORPUS,
    output:
        shard=f"{SHARDS}/linkers/gold/{{part}}-{{shard}}.parquet",
    log:
        log_file("take_gold_spans/{part}-{shard}"),
    benchmark:
        benchmark_file("take_gold_spans/{part}-{shard}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(500),
        runtime=doubling(10),
    params:
        code=code("take_gold_spans"),
        size=CONFIG.shard_size,
    script:
        "../workflow_scripts/take_gold_spans.py"


rule choose_candidate:
    """A sweep's best parameters, on the validation split or else by cross-validation."""
    input:
        **CORPUS,
        **gold("dev"),
        shards=all_candidate_shards,
        stop_list=STUDY.stop_list,
    output:
        choice=f"{OUT}/models/{{system}}/choice.json",
    log:
        log_file("choose_candidate/{system}"),
    benchmark:
        benchmark_file("choose_candidate/{system}")
    wildcard_constraints:
        system=SWEEPS,
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 1),
        runtime=growing(10, 0.05),
    params:
        code=code("choose_candidate"),
        source=source_of,
        size=CONFIG.shard_size,
        scoring=lambda wildcards: scoring_settings(key_of(wildcards).family),
        metrics=objective_metrics,
        objective=objective_of,
        candidates=lambda wildcards: [
            c.method.model_dump(mode="json") for c in system_of(wildcards).candidates
        ],
    script:
        "../workflow_scripts/choose_candidate.py"


rule adopt_candidate:
    input:
        shards=candidate_shards,
        choice=lambda wildcards: STUDY.choice_file(key_of(wildcards)),
    output:
        shard=f"{SHARDS}/{{system}}/{{part}}-{{shard}}.parquet",
    log:
        log_file("adopt_candidate/{system}.{part}-{shard}"),
    benchmark:
        benchmark_file("adopt_candidate/{system}.{part}-{shard}")
    wildcard_constraints:
        system=SWEEPS,
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(500),
        runtime=doubling(10),
    params:
        code=code("adopt_candidate"),
    script:
        "../workflow_scripts/adopt_candidate.py"


rule gather_features:
    input:
        shards=lambda wildcards: shards_of([Need("features", wildcards.name)]),
    output:
        table=f"{OUT}/features/{{name}}.parquet",
    log:
        log_file("gather_features/{name}"),
    benchmark:
        benchmark_file("gather_features/{name}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=code("gather_features"),
    script:
        "../workflow_scripts/gather_features.py"


rule gather_predictions:
    input:
        shards=lambda wildcards: shards_of(scored(wildcards.family)),
    output:
        table=f"{OUT}/predictions/{{family}}.parquet",
    log:
        log_file("gather_predictions/{family}"),
    benchmark:
        benchmark_file("gather_predictions/{family}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(10),
    params:
        code=code("gather_predictions"),
    script:
        "../workflow_scripts/gather_predictions.py"
