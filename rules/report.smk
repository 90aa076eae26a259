# The record of the study, and its report.


rule report:
    input:
        of_the_whole_study("report/index.html"),


rule record_study:
    input:
        tables=[*CORPUS.values(), *PATHS.gold("dev").values(), *PATHS.gold("test").values()],
        scores=expand(f"{OUT}/{{part}}/scores.parquet", part=SCORED_PARTS, allow_missing=True),
        predictions=lambda w: targets.prediction_tables(plan(w)),
        warnings=f"{OUT}/corpus/warnings.json",
        ratings=lambda w: [f"results/{w.study}/ratings.json"] if study(w).config.judgments else [],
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
        code=code("record_study"),
        record=lambda w: study_record(plan(w)),
        outputs=lambda w: list(map(plan(w).on_scored_parts, plan(w).scored)),
        warnings=lambda w: sweep_warnings(plan(w)),
    script:
        "../workflow_scripts/record_study.py"


rule write_report:
    input:
        **CORPUS,
        gold=[*PATHS.gold("dev").values(), *PATHS.gold("test").values()],
        repairs=[f"{OUT}/corpus/repairs.parquet", f"{OUT}/corpus/gold/test/repairs.parquet"],
        record=f"{OUT}/study.json",
        scores=f"{OUT}/scores.parquet",
        comparisons=f"{OUT}/comparisons.parquet",
        by_document=expand(
            f"{OUT}/{{part}}/document_scores.parquet", part=SCORED_PARTS, allow_missing=True
        ),
        predictions=lambda w: targets.prediction_tables(plan(w)),
        toplines=lambda w: targets.topline_tables(plan(w)),
        equations=lambda w: targets.equation_tables(plan(w)),
        choices=lambda w: targets.choice_files(plan(w)),
    output:
        page=report(f"{OUT}/report/index.html", category="Report"),
        headlines=f"{OUT}/report/headlines.txt",
        references=f"{OUT}/report/references.bib",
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
        code=code("write_report"),
    script:
        "../workflow_scripts/write_report.py"
