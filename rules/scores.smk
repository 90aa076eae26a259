# Predictions to counts, and counts to scores and paired tests.

from sumlab.workflow.jobs.methods import ReplicateJob
from sumlab.workflow.jobs.scores import (
    AggregateJob,
    GatherScoresJob,
    ScoreJob,
    ScoreRunJob,
    SlicesJob,
    SubmissionJob,
)


rule scores:
    input:
        of_the_whole_study("scores.parquet"),
        of_every_corpus("corpus/warnings.json", "dev/table.txt", "test/table.txt"),
        in_every_study(targets.slice_tables),


rule dev:
    """Scores on dev documents alone. No job of this target reads test gold."""
    input:
        of_the_whole_study("dev/scores.parquet"),
        of_every_corpus("dev/table.txt"),
        in_every_study(targets.slice_tables_on_dev),


rule submissions:
    input:
        in_every_study(targets.submission_folders),


rule score_shard:
    """All systems share a job, as loading the scorers takes longer than using them."""
    input:
        inputs_of(ScoreJob.of_standard_metrics),
    output:
        counts=PATHS.counts("shards/{part}-{shard}"),
    log:
        log_file("score_shard/{part}-{shard}"),
    benchmark:
        benchmark_file("score_shard/{part}-{shard}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1500, minutes=30),
    params:
        job=job_of(ScoreJob.of_standard_metrics),
    script:
        "../workflow_scripts/score_shard.py"


rule score_metric:
    """A metric that the config adds, for all summarizers, in its own environment."""
    input:
        inputs_of(ScoreJob.of_added_metric),
    output:
        counts=PATHS.counts("metrics/{name}/{part}-{shard}"),
        lists=PATHS.lists("{name}", "{part}", "{shard}"),
    log:
        log_file("score_metric/{name}.{part}-{shard}"),
    benchmark:
        benchmark_file("score_metric/{name}.{part}-{shard}")
    conda:
        environment_of(ScoreJob.of_added_metric)
    threads: threads_of(ScoreJob.of_added_metric)
    resources:
        **resources_of(ScoreJob.of_added_metric),
    params:
        job=job_of(ScoreJob.of_added_metric),
    script:
        "../workflow_scripts/score_shard.py"


rule replicate_paper:
    """A method under the protocols of its own paper."""
    input:
        inputs_of(ReplicateJob.of),
    output:
        counts=PATHS.counts("replicated/{batch}"),
    log:
        log_file("replicate_paper/{batch}"),
    benchmark:
        benchmark_file("replicate_paper/{batch}")
    conda:
        environment_of(ReplicateJob.of)
    threads: threads_of(ReplicateJob.of)
    resources:
        **resources_of(ReplicateJob.of),
    params:
        job=job_of(ReplicateJob.of),
    script:
        "../workflow_scripts/replicate_paper.py"


rule write_submission:
    input:
        inputs_of(SubmissionJob.of),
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
        job=job_of(SubmissionJob.of),
    script:
        "../workflow_scripts/write_submission.py"


rule score_run:
    input:
        inputs_of(ScoreRunJob.of),
    output:
        counts=PATHS.counts("runs/{name}"),
    log:
        log_file("score_run/{name}"),
    benchmark:
        benchmark_file("score_run/{name}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        job=job_of(ScoreRunJob.of),
    script:
        "../workflow_scripts/score_run.py"


rule aggregate_scores:
    input:
        inputs_of(AggregateJob.of),
    output:
        counts=f"{OUT}/{{part}}/counts.parquet",
        documents=f"{OUT}/{{part}}/document_scores.parquet",
        scores=f"{OUT}/{{part}}/scores.parquet",
        comparisons=f"{OUT}/{{part}}/comparisons.parquet",
        table=f"{OUT}/{{part}}/table.txt",
    log:
        log_file("aggregate_scores/{part}"),
    benchmark:
        benchmark_file("aggregate_scores/{part}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=2000, minutes=30, per_megabyte=(4, 0.1)),
    params:
        job=job_of(AggregateJob.of),
    script:
        "../workflow_scripts/aggregate_scores.py"


rule score_slices:
    input:
        inputs_of(SlicesJob.of),
    output:
        scores=f"{OUT}/{{part}}/slices.parquet",
        comparisons=f"{OUT}/{{part}}/slice_comparisons.parquet",
        table=f"{OUT}/{{part}}/slices.txt",
    log:
        log_file("score_slices/{part}"),
    benchmark:
        benchmark_file("score_slices/{part}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=2000, minutes=30, per_megabyte=(4, 0.1)),
    params:
        job=job_of(SlicesJob.of),
    script:
        "../workflow_scripts/score_slices.py"


rule gather_scores:
    input:
        inputs_of(GatherScoresJob.of_parts),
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
        job=job_of(GatherScoresJob.of_parts),
    script:
        "../workflow_scripts/gather_scores.py"
