# A supplement for a paper, which `sumlab verify` checks.

from sumlab.workflow.jobs.report import BundleJob


rule bundle:
    input:
        inputs_of(BundleJob.of),
        of_the_whole_study("report/index.html", "report/tables"),
    output:
        bundle=f"{ALL}/bundle.zip",
    log:
        log_file("bundle", ALL),
    benchmark:
        benchmark_file("bundle", ALL)
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=4000, minutes=30),
    params:
        job=job_of(BundleJob.of),
    script:
        "../workflow_scripts/write_bundle.py"
