# The record of the study, and its report.

from sumlab.workflow.jobs.report import RecordJob, ReportJob


rule report:
    input:
        of_the_whole_study("report/index.html"),


rule record_study:
    input:
        inputs_of(RecordJob.of),
    output:
        record=report(f"{OUT}/study.json", category="Provenance"),
    log:
        log_file("record_study"),
    benchmark:
        benchmark_file("record_study")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=1000, minutes=10),
    params:
        job=job_of(RecordJob.of),
    script:
        "../workflow_scripts/record_study.py"


rule write_report:
    input:
        inputs_of(ReportJob.of),
    output:
        page=report(f"{OUT}/report/index.html", category="Report"),
        headlines=f"{OUT}/report/headlines.txt",
        references=f"{OUT}/report/references.bib",
        methods=f"{OUT}/report/methods.txt",
        documents=directory(f"{OUT}/report/documents"),
        tables=directory(f"{OUT}/report/tables"),
        plots=report(directory(f"{OUT}/report/plots"), patterns=["{plot}.svg"], category="Plots"),
        published=f"{OUT}/published.parquet",
    log:
        log_file("write_report"),
    benchmark:
        benchmark_file("write_report")
    conda:
        "../envs/report.yaml"
    resources:
        **requests(mem_mb=2000, minutes=10, per_megabyte=(1, 0.05)),
    params:
        job=job_of(ReportJob.of),
    script:
        "../workflow_scripts/write_report.py"
