# One pair of rules fits and runs every method, the position equations included.

from sumlab.workflow.jobs.methods import EquationsJob, FitJob, GatherJob, GoldSpansJob, PredictJob
from sumlab.workflow.jobs.scores import ChooseJob

BATCHES = {batch: declared for each in STUDIES.values() for batch, declared in each.batches.items()}
FITTED_APART = {batch for batch, declared in BATCHES.items() if declared.fit_apart}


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
        inputs_of(FitJob.of),
    output:
        folder=directory(f"{OUT}/models/{{batch}}/{{part}}"),
    log:
        log_file("fit_system/{batch}.{part}"),
    benchmark:
        benchmark_file("fit_system/{batch}.{part}")
    wildcard_constraints:
        batch=any_of(BATCHES.keys() - FITTED_APART),
    conda:
        environment_of(FitJob.of)
    threads: threads_of(FitJob.of)
    resources:
        **resources_of(FitJob.of),
    params:
        job=job_of(FitJob.of),
    script:
        "../workflow_scripts/fit_system.py"


use rule fit_system as fit_one_model with:
    output:
        folder=directory(f"{OUT}/models/{{batch}}/{{part}}/{{model}}"),
    log:
        log_file("fit_one_model/{batch}.{part}/{model}"),
    benchmark:
        benchmark_file("fit_one_model/{batch}.{part}/{model}")
    wildcard_constraints:
        batch=any_of(FITTED_APART),
        model=r"seed-\d+(?:/fold-\d+)?",


rule predict_shard:
    input:
        inputs_of(PredictJob.of),
    output:
        folder=directory(PATHS.shard("{batch}", "{part}", "{shard}")),
    log:
        log_file("predict_shard/{batch}.{part}-{shard}"),
    benchmark:
        benchmark_file("predict_shard/{batch}.{part}-{shard}")
    wildcard_constraints:
        batch=any_of(BATCHES),
    # On a cluster, methods that wait for nothing else share a submission.
    group:
        lambda w: "light" if STUDIES[w.study].is_light(w.batch) else None
    conda:
        environment_of(PredictJob.of)
    threads: threads_of(PredictJob.of)
    resources:
        **resources_of(PredictJob.of),
    params:
        job=job_of(PredictJob.of),
    script:
        "../workflow_scripts/predict_shard.py"


rule take_gold_spans:
    """The spans without their facets, for what is scored from gold spans."""
    input:
        inputs_of(GoldSpansJob.of),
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
        job=job_of(GoldSpansJob.of),
    script:
        "../workflow_scripts/take_gold_spans.py"


rule choose_candidate:
    """A sweep's best parameters, on the validation split or else by cross-validation."""
    input:
        inputs_of(ChooseJob.of),
    output:
        choice=f"{OUT}/models/{{sweep}}/choice.json",
    log:
        log_file("choose_candidate/{sweep}"),
    benchmark:
        benchmark_file("choose_candidate/{sweep}")
    conda:
        environment_of(ChooseJob.of)
    threads: threads_of(ChooseJob.of)
    resources:
        **resources_of(ChooseJob.of),
    params:
        job=job_of(ChooseJob.of),
    script:
        "../workflow_scripts/choose_candidate.py"


rule gather_predictions:
    input:
        inputs_of(GatherJob.of_predictions),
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
        job=job_of(GatherJob.of_predictions),
    script:
        "../workflow_scripts/gather_predictions.py"


rule gather_features:
    input:
        inputs_of(GatherJob.of_features),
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
        job=job_of(GatherJob.of_features),
    script:
        "../workflow_scripts/gather_predictions.py"


rule tabulate_equations:
    input:
        inputs_of(EquationsJob.of),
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
        job=job_of(EquationsJob.of),
    script:
        "../workflow_scripts/tabulate_equations.py"
