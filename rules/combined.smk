# The tables and the report that hold all of a study's corpora.

from sumlab.workflow.jobs.report import OverviewJob
from sumlab.workflow.jobs.scores import GatherScoresJob


use rule gather_scores as combine_scores with:
    input:
        inputs_of(GatherScoresJob.of_corpora),
    output:
        scores=report(f"{ALL}/scores.parquet", category="Tables"),
        comparisons=report(f"{ALL}/comparisons.parquet", category="Tables"),
    log:
        log_file("combine_scores", ALL),
    benchmark:
        benchmark_file("combine_scores", ALL)
    params:
        job=job_of(GatherScoresJob.of_corpora),


use rule gather_scores as combine_dev_scores with:
    input:
        inputs_of(GatherScoresJob.of_corpora_on_dev),
    output:
        scores=f"{ALL}/dev/scores.parquet",
        comparisons=f"{ALL}/dev/comparisons.parquet",
    log:
        log_file("combine_dev_scores", ALL),
    benchmark:
        benchmark_file("combine_dev_scores", ALL)
    params:
        job=job_of(GatherScoresJob.of_corpora_on_dev),


rule write_overview:
    input:
        inputs_of(OverviewJob.of),
        # Named here, as the job would wait for one corpus to be read before it asked for the next.
        of_every_corpus("report/index.html", "report/headlines.txt", "report/methods.txt"),
    output:
        record=report(f"{ALL}/study.json", category="Provenance"),
        page=report(f"{ALL}/report/index.html", category="Report"),
        headlines=f"{ALL}/report/headlines.txt",
        references=f"{ALL}/report/references.bib",
        tables=directory(f"{ALL}/report/tables"),
        corpora=directory(f"{ALL}/report/corpora"),
    log:
        log_file("write_overview", ALL),
    benchmark:
        benchmark_file("write_overview", ALL)
    conda:
        "../envs/report.yaml"
    resources:
        **requests(mem_mb=2000, minutes=10),
    params:
        job=job_of(OverviewJob.of),
    script:
        "../workflow_scripts/write_overview.py"
