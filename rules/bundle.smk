# A supplement for a paper, which `sumlab verify` checks.


rule bundle:
    input:
        in_every_study(targets.bundled),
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
        code=code("write_bundle"),
        study=FIRST.name,
        corpora=[scored_in(each) for each in STUDIES.values()],
    script:
        "../workflow_scripts/write_bundle.py"
