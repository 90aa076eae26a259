# Exact and greedy toplines, and per-sentence oracle labels.

from sumlab.workflow.jobs.toplines import GatherToplinesJob, ToplinesJob


rule toplines:
    input:
        in_every_study(targets.topline_tables),


rule find_toplines:
    input:
        inputs_of(ToplinesJob.of),
    output:
        folder=directory(PATHS.shard("toplines/exact", "{part}", "{shard}")),
    log:
        log_file("find_toplines/{part}-{shard}"),
    benchmark:
        benchmark_file("find_toplines/{part}-{shard}")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=60),
    params:
        job=job_of(ToplinesJob.of),
    script:
        "../workflow_scripts/find_toplines.py"


rule gather_toplines:
    input:
        inputs_of(GatherToplinesJob.of),
    output:
        toplines=f"{OUT}/toplines/toplines.parquet",
        labels=f"{OUT}/toplines/labels.parquet",
    log:
        log_file("gather_toplines"),
    benchmark:
        benchmark_file("gather_toplines")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10, per_megabyte=(2, 0.05)),
    params:
        job=job_of(GatherToplinesJob.of),
    script:
        "../workflow_scripts/gather_toplines.py"
