# The tables and the report that hold all of a study's corpora.


use rule gather_scores as combine_scores with:
    input:
        scores=of_every_corpus("scores.parquet"),
        comparisons=of_every_corpus("comparisons.parquet"),
    output:
        scores=report(f"{ALL}/scores.parquet", category="Tables"),
        comparisons=report(f"{ALL}/comparisons.parquet", category="Tables"),
    log:
        log_file("combine_scores", ALL),
    benchmark:
        benchmark_file("combine_scores", ALL)


use rule gather_scores as combine_dev_scores with:
    input:
        scores=of_every_corpus("dev/scores.parquet"),
        comparisons=of_every_corpus("dev/comparisons.parquet"),
    output:
        scores=f"{ALL}/dev/scores.parquet",
        comparisons=f"{ALL}/dev/comparisons.parquet",
    log:
        log_file("combine_dev_scores", ALL),
    benchmark:
        benchmark_file("combine_dev_scores", ALL)


rule write_overview:
    input:
        records=of_every_corpus("study.json"),
        tables=of_every_corpus("scores.parquet", "comparisons.parquet"),
        toplines=lambda w: [
            f
            for each in STUDIES.values()
            for f in targets.topline_tables(plan_in(each.paths.folder))
        ],
        reports=of_every_corpus("report/index.html", "report/headlines.txt"),
    output:
        record=report(f"{ALL}/study.json", category="Provenance"),
        page=report(f"{ALL}/report/index.html", category="Report"),
        headlines=f"{ALL}/report/headlines.txt",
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
        code=code("write_overview"),
        study=FIRST.name,
    script:
        "../workflow_scripts/write_overview.py"
