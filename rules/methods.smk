# One generic pair of rules fits and runs every method. `{system}` is `family/name`.


PLAIN = systems_where(lambda system: not system.candidates)
SWEEPS = systems_where(lambda system: system.candidates)
FITTED_TOGETHER = systems_where(lambda s: not s.candidates and not s.declaration.fit_apart)
FITTED_APART = systems_where(lambda s: not s.candidates and s.declaration.fit_apart)


rule features:
    input:
        in_every_study(targets.feature_tables),


rule models:
    input:
        in_every_study(targets.final_models),


rule predictions:
    input:
        in_every_study(targets.prediction_tables),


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
        system=FITTED_TOGETHER,
    conda:
        environment_of
    threads: lambda wildcards: for_fitting(wildcards, "threads")
    resources:
        mem_mb=fitting_memory_of,
        runtime=fitting_minutes_of,
        gpu=lambda wildcards: gpus_if(for_fitting(wildcards, "gpu")),
    params:
        code=code("fit_system"),
        spec=spec_of,
        root=models_root,
        most_documents=setting("training_documents"),
        seeds_and_folds=seeds_and_folds,
        digest=digest_for_borrowers,
    script:
        "../workflow_scripts/fit_system.py"


use rule fit_system as fit_one_model with:
    output:
        model=directory(f"{OUT}/models/{{system}}/{{part}}/{{model}}"),
    log:
        log_file("fit_one_model/{system}.{part}/{model}"),
    benchmark:
        benchmark_file("fit_one_model/{system}.{part}/{model}")
    wildcard_constraints:
        system=FITTED_APART,
        model=r"seed-\d+(?:/fold-\d+)?",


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
    threads: lambda wildcards: declared(wildcards).threads
    resources:
        mem_mb=memory_of,
        runtime=minutes_of,
        gpu=lambda wildcards: gpus_if(declared(wildcards).gpu),
    params:
        code=code("predict_shard"),
        spec=spec_of,
        models=models_of,
        signature=signature_of,
        size=SHARD_SIZE,
    script:
        "../workflow_scripts/predict_shard.py"


rule take_gold_spans:
    """The spans without their facets, for what is scored from gold spans."""
    input:
        unpack(gold),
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
        size=SHARD_SIZE,
    script:
        "../workflow_scripts/take_gold_spans.py"


rule choose_candidate:
    """A sweep's best parameters, on the validation split or else by cross-validation."""
    input:
        unpack(word_lists),
        **CORPUS,
        **PATHS.gold("dev"),
        shards=shards_to_choose_on,
    output:
        choice=f"{OUT}/models/{{system}}/choice.json",
    log:
        log_file("choose_candidate/{system}"),
    benchmark:
        benchmark_file("choose_candidate/{system}")
    wildcard_constraints:
        system=SWEEPS,
    conda:
        metric_environment
    threads: lambda wildcards: metric_needs(wildcards).threads
    resources:
        mem_mb=sweep_memory,
        runtime=sweep_minutes,
        gpu=lambda wildcards: gpus_if(metric_needs(wildcards).gpu),
    params:
        code=code("choose_candidate"),
        source=lambda wildcards: source(id_of(wildcards), plan(wildcards).choosing_part),
        size=SHARD_SIZE,
        scoring=scoring_of,
        metrics=metric_specs,
        queries_from_references=queries_from_references,
        objective=objective_of,
        candidates=lambda wildcards: [
            c.method.model_dump(mode="json") for c in system_of(wildcards).candidates
        ],
    script:
        "../workflow_scripts/choose_candidate.py"


rule adopt_candidate:
    input:
        shards=candidate_shards,
        choice=choice_of,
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
        signature=signature_of,
    script:
        "../workflow_scripts/adopt_candidate.py"


rule gather_features:
    input:
        shards=feature_shards,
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
        shards=prediction_shards,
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
