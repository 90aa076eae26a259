# The position table, and equations evolved to fit it.


rule equations:
    input:
        in_every_study(targets.equation_tables),


rule tabulate_positions:
    input:
        toplines=planned(Plan.toplines_for_equations),
        documents=DOCUMENTS,
    output:
        table=f"{OUT}/equations/positions.parquet",
    log:
        log_file("tabulate_positions"),
    benchmark:
        benchmark_file("tabulate_positions")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 1),
        runtime=growing(10, 0.05),
    params:
        code=code("tabulate_positions"),
        most_documents=setting("training_documents"),
    script:
        "../workflow_scripts/tabulate_positions.py"


rule evolve_equations:
    input:
        toplines=planned(Plan.toplines_for_equations),
        documents=DOCUMENTS,
        folds=FOLDS,
    output:
        candidates=f"{OUT}/equations/candidates/{{part}}-{{seed}}.parquet",
    log:
        log_file("evolve_equations/{part}-{seed}"),
    benchmark:
        benchmark_file("evolve_equations/{part}-{seed}")
    conda:
        "../envs/evolution.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 1),
        runtime=growing(30, 0.05),
    params:
        code=code("evolve_equations"),
        most_documents=setting("training_documents"),
        position=lambda wildcards: study(wildcards).config.position.model_dump(exclude={"formulas"}),
    script:
        "../workflow_scripts/evolve_equations.py"


rule choose_equations:
    input:
        candidates=expand(
            f"{OUT}/equations/candidates/{{part}}-{{seed}}.parquet",
            seed=SUITE.config.seeds,
            allow_missing=True,
        ),
        toplines=planned(Plan.toplines_for_equations),
        documents=DOCUMENTS,
        folds=FOLDS,
    output:
        equations=f"{OUT}/equations/{{part}}.parquet",
    log:
        log_file("choose_equations/{part}"),
    benchmark:
        benchmark_file("choose_equations/{part}")
    conda:
        "../envs/evolution.yaml"
    threads: 1
    resources:
        mem_mb=growing(1500, 2),
        runtime=growing(20, 0.05),
    params:
        code=code("choose_equations"),
        most_documents=setting("training_documents"),
        position=setting("position"),
    script:
        "../workflow_scripts/choose_equations.py"


rule score_equations:
    input:
        equations=lambda wildcards: plan(wildcards).output_files(EQUATIONS, wildcards.part, []),
        toplines=lambda wildcards: plan(wildcards).shard_files(TOPLINES, wildcards.part),
        documents=DOCUMENTS,
        folds=FOLDS,
    output:
        counts=f"{SHARDS}/counts/equations/{{part}}.parquet",
    log:
        log_file("score_equations/{part}"),
    benchmark:
        benchmark_file("score_equations/{part}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 1),
        runtime=growing(10, 0.05),
    params:
        code=code("score_equations"),
        protocol=lambda wildcards: study(wildcards).config.position.protocol,
    script:
        "../workflow_scripts/score_equations.py"
