# One pair of rules fits and runs every method, the position equations included.


rule features:
    input:
        in_every_study(targets.feature_tables),


rule models:
    input:
        in_every_study(targets.final_models),


rule predictions:
    input:
        in_every_study(targets.prediction_tables),


rule equations:
    input:
        in_every_study(targets.equation_tables),


rule fit_system:
    input:
        **CORPUS,
        **PATHS.gold("dev"),
        background=f"{OUT}/corpus/background.parquet",
        copies=PATHS.copies,
        folds=lambda w: plan(w).folds(w.batch, w.part),
        needs=lambda w: sources(plan(w).to_fit(w.batch)),
    output:
        directory(f"{OUT}/models/{{batch}}/{{part}}"),
    log:
        log_file("fit_system/{batch}.{part}"),
    benchmark:
        benchmark_file("fit_system/{batch}.{part}")
    wildcard_constraints:
        batch=batches_where(lambda system: not system.fit_apart),
    conda:
        lambda w: environment(for_fitting(w).environment)
    threads: lambda w: for_fitting(w).threads
    resources:
        **declared(for_fitting),
    params:
        code=code("fit_system"),
        systems=systems,
        needs=lambda w: plan(w).to_fit(w.batch),
        models=lambda w: plan(w).models_to_fit(w.batch, w.part, w.get("model")),
        most_documents=setting("training_documents"),
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
        digest=lambda w: study(w).model_digest(systems(w)[0]) if w.part == "all" else "",
    script:
        "../workflow_scripts/fit_system.py"


use rule fit_system as fit_one_model with:
    output:
        directory(f"{OUT}/models/{{batch}}/{{part}}/{{model}}"),
    log:
        log_file("fit_one_model/{batch}.{part}/{model}"),
    benchmark:
        benchmark_file("fit_one_model/{batch}.{part}/{model}")
    wildcard_constraints:
        batch=batches_where(lambda system: system.fit_apart),
        model=r"seed-\d+(?:/fold-\d+)?",


rule predict_shard:
    """No gold is among its inputs, unless the system names it under `needs`."""
    input:
        **CORPUS,
        models=lambda w: plan(w).fitted(systems(w)[0], w.part),
        folds=lambda w: plan(w).folds(w.batch, w.part),
        needs=lambda w: sources(plan(w).to_predict(w.batch, w.part, w.shard)),
    output:
        folder=directory(PATHS.shard("{batch}", "{part}", "{shard}")),
    log:
        log_file("predict_shard/{batch}.{part}-{shard}"),
    benchmark:
        benchmark_file("predict_shard/{batch}.{part}-{shard}")
    wildcard_constraints:
        batch=batches_where(lambda system: True),
    # On a cluster, methods that wait for nothing else share a submission.
    group:
        lambda w: "light" if systems(w)[0].is_light else None
    conda:
        lambda w: environment(for_predicting(w).environment)
    threads: lambda w: for_predicting(w).threads
    resources:
        **declared(for_predicting),
    params:
        code=code("predict_shard"),
        systems=systems,
        needs=lambda w: plan(w).to_predict(w.batch, w.part, w.shard),
        sparing_train=lambda w: [s.name for s in systems(w) if plan(w).spares_train(s, w.part)],
        size=SHARD_SIZE,
    script:
        "../workflow_scripts/predict_shard.py"


rule take_gold_spans:
    """The spans without their facets, for what is scored from gold spans."""
    input:
        unpack(lambda w: study(w).paths.gold(w.part)),
        **CORPUS,
    output:
        folder=directory(PATHS.shard("linkers/gold", "{part}", "{shard}")),
    log:
        log_file("take_gold_spans/{part}-{shard}"),
    benchmark:
        benchmark_file("take_gold_spans/{part}-{shard}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=500, minutes=10),
    params:
        code=code("take_gold_spans"),
        size=SHARD_SIZE,
    script:
        "../workflow_scripts/take_gold_spans.py"


rule choose_candidate:
    """A sweep's best parameters, on the validation split or else by cross-validation."""
    input:
        lambda w: study(w).scoring.files,
        **CORPUS,
        **PATHS.gold("dev"),
        outputs=lambda w: [f for shard in plan(w).to_choose_among(w.sweep) for f in sources(shard)],
    output:
        choice=f"{OUT}/models/{{sweep}}/choice.json",
    log:
        log_file("choose_candidate/{sweep}"),
    benchmark:
        benchmark_file("choose_candidate/{sweep}")
    conda:
        lambda w: environment(for_choosing(w).environment)
    threads: lambda w: for_choosing(w).threads
    resources:
        **declared(for_choosing),
    params:
        code=code("choose_candidate"),
        outputs=lambda w: plan(w).to_choose_among(w.sweep),
        part=lambda w: plan(w).found["choosing_part"],
        size=SHARD_SIZE,
        candidates=lambda w: [
            study(w).systems[path].params for path in study(w).systems[w.sweep].candidates
        ],
        objective=lambda w: measures_of(study(w))[study(w).systems[w.sweep].task][0],
        metrics=metrics_to_choose_by,
        versions=lambda w: [metric.version for metric in metrics_to_choose_by(w)],
        scoring=lambda w: study(w).scoring,
        with_unreferenced=lambda w: study(w).with_unreferenced,
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
    script:
        "../workflow_scripts/choose_candidate.py"


rule gather_predictions:
    input:
        shards=lambda w: sources(targets.predictions(plan(w), w.family)),
    output:
        table=f"{OUT}/predictions/{{family}}.parquet",
    log:
        log_file("gather_predictions/{family}"),
    benchmark:
        benchmark_file("gather_predictions/{family}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        code=code("gather_predictions"),
        outputs=lambda w: targets.predictions(plan(w), w.family),
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
    script:
        "../workflow_scripts/gather_predictions.py"


rule gather_features:
    input:
        shards=lambda w: plan(w).stored(f"features/{w.name}", plan(w).parts).sources(),
    output:
        table=f"{OUT}/features/{{name}}.parquet",
    log:
        log_file("gather_features/{name}"),
    benchmark:
        benchmark_file("gather_features/{name}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        code=code("gather_predictions"),
        outputs=lambda w: [plan(w).stored(f"features/{w.name}", plan(w).parts)],
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
    script:
        "../workflow_scripts/gather_predictions.py"


rule tabulate_equations:
    input:
        dev=lambda w: plan(w).fitted(study(w).systems["equations/learned"], "dev"),
        test=lambda w: plan(w).fitted(study(w).systems["equations/learned"], "test"),
    output:
        positions=f"{OUT}/equations/positions.parquet",
        dev=f"{OUT}/equations/dev.parquet",
        test=f"{OUT}/equations/test.parquet",
    log:
        log_file("tabulate_equations"),
    benchmark:
        benchmark_file("tabulate_equations")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        code=code("tabulate_equations"),
        models=lambda w: {
            part: plan(w).models(study(w).systems["equations/learned"], part)
            for part in SCORED_PARTS
        },
    script:
        "../workflow_scripts/tabulate_equations.py"
