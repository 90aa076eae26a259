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
    """All systems share a job, as loading the scorers takes longer than using them."""
    input:
        lambda w: study(w).scoring.files,
        unpack(lambda w: study(w).paths.gold(w.part)),
        **CORPUS,
        outputs=lambda w: sources(plan(w).to_score(w.part, w.shard)),
        toplines=lambda w: sources(plan(w).gold_of_equations(w.part, w.shard)),
    output:
        counts=f"{SHARDS}/counts/shards/{{part}}-{{shard}}.parquet",
    log:
        log_file("score_shard/{part}-{shard}"),
    benchmark:
        benchmark_file("score_shard/{part}-{shard}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1500, minutes=30),
    params:
        code=code("score_shard"),
        outputs=lambda w: plan(w).to_score(w.part, w.shard),
        toplines=lambda w: plan(w).gold_of_equations(w.part, w.shard),
        size=SHARD_SIZE,
        metrics=lambda w: study(w).standard_metrics,
        versions=lambda w: [metric.version for metric in study(w).standard_metrics],
        scoring=lambda w: study(w).scoring,
        with_unreferenced=lambda w: study(w).with_unreferenced,
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
    script:
        "../workflow_scripts/score_shard.py"


rule score_metric:
    """A metric that the config adds, for all summarizers, in its own environment."""
    input:
        lambda w: study(w).scoring.files,
        unpack(lambda w: study(w).paths.gold(w.part)),
        **CORPUS,
        outputs=lambda w: sources(plan(w).to_score(w.part, w.shard, "summarizers")),
    output:
        counts=f"{SHARDS}/counts/metrics/{{name}}/{{part}}-{{shard}}.parquet",
    log:
        log_file("score_metric/{name}.{part}-{shard}"),
    benchmark:
        benchmark_file("score_metric/{name}.{part}-{shard}")
    conda:
        lambda w: environment(study(w).metrics[w.name].declaration.environment)
    threads: lambda w: study(w).metrics[w.name].declaration.threads
    resources:
        **declared(lambda w: study(w).metrics[w.name].declaration),
    params:
        code=code("score_shard"),
        outputs=lambda w: plan(w).to_score(w.part, w.shard, "summarizers"),
        toplines=[],
        size=SHARD_SIZE,
        metrics=lambda w: [study(w).metrics[w.name]],
        version=lambda w: study(w).metrics[w.name].version,
        scoring=lambda w: study(w).scoring,
        with_unreferenced=lambda w: study(w).with_unreferenced,
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
    script:
        "../workflow_scripts/score_shard.py"


rule replicate_paper:
    """A method under the protocols of its own paper."""
    input:
        **CORPUS,
        **PATHS.gold("dev"),
        needs=lambda w: sources(plan(w).to_fit(w.batch)),
    output:
        counts=f"{SHARDS}/counts/replicated/{{batch}}.parquet",
    log:
        log_file("replicate_paper/{batch}"),
    benchmark:
        benchmark_file("replicate_paper/{batch}")
    conda:
        lambda w: environment(for_fitting(w).environment)
    threads: lambda w: for_fitting(w).threads
    resources:
        **declared(for_fitting),
    params:
        code=code("replicate_paper"),
        systems=systems,
        needs=lambda w: plan(w).to_fit(w.batch),
        most_documents=setting("training_documents"),
        replicating=lambda w: code_hash(
            plugin_file(systems(w)[0].family, systems(w)[0].method), True
        ),
    script:
        "../workflow_scripts/replicate_paper.py"


rule write_submission:
    input:
        **CORPUS,
        outputs=lambda w: sources(targets.submitted(plan(w), w.name)),
    output:
        folder=directory(f"{OUT}/submissions/{{name}}"),
    log:
        log_file("write_submission/{name}"),
    benchmark:
        benchmark_file("write_submission/{name}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        code=code("write_submission"),
        submitted=lambda w: targets.submitted(plan(w), w.name),
    script:
        "../workflow_scripts/write_submission.py"


rule score_run:
    input:
        download=lambda w: study(w).source.downloads,
        outputs=lambda w: sources(targets.submitted(plan(w), w.name)),
        run=lambda w: study(w).config.runs.get(w.name, f"results/{w.study}/submissions/{w.name}"),
        documents=CORPUS["documents"],
        stop_list=f"{OUT}/corpus/stopwords.txt",
    output:
        counts=f"{SHARDS}/counts/runs/{{name}}.parquet",
    log:
        log_file("score_run/{name}"),
    benchmark:
        benchmark_file("score_run/{name}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        code=code("score_run"),
        submitted=lambda w: targets.submitted(plan(w), w.name),
        corpus=lambda w: study(w).source.settings,
        state=lambda w: study(w).source.content,
        gold=lambda w: study(w).source.declaration.official_gold,
    script:
        "../workflow_scripts/score_run.py"


rule aggregate_scores:
    input:
        counts=lambda w: targets.count_tables(plan(w), w.part),
        documents=CORPUS["documents"],
        # They choose the member that stands for a large grid on the test set.
        dev_scores=lambda w: (
            [f"results/{w.study}/dev/scores.parquet"]
            if w.part == "test" and design_of(study(w)).grids
            else []
        ),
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
    resources:
        **requests(mem_mb=2000, minutes=30, per_megabyte=(4, 0.1)),
    params:
        code=code("aggregate_scores"),
        design=lambda w: design_of(study(w)),
        is_reported=lambda w: w.part == targets.reported_part(plan(w)),
        formulas=lambda w: [metric for metric in study(w).metrics.values() if metric.has_formula],
        outputs=lambda w: plan(w).to_score(w.part) if plan(w).shards(w.part) else [],
        corpus=lambda w: study(w).corpus_name,
        signature=lambda w: plan(w).signature(w.part) if plan(w).shards(w.part) else "",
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
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        code=code("gather_scores"),
    script:
        "../workflow_scripts/gather_scores.py"
