# Exact and greedy toplines, and per-sentence oracle labels.


rule toplines:
    input:
        in_every_study(targets.topline_tables),


rule find_toplines:
    input:
        lambda w: study(w).scoring.files,
        unpack(lambda w: study(w).paths.gold(w.part)),
        **CORPUS,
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
        code=code("find_toplines"),
        topline=setting("topline"),
        budget=lambda w: study(w).config.budget._asdict(),
        scoring=lambda w: study(w).scoring.for_toplines(),
        size=SHARD_SIZE,
    script:
        "../workflow_scripts/find_toplines.py"


rule gather_toplines:
    input:
        shards=lambda w: plan(w).stored("toplines/exact", sorted(plan(w).parts)).sources(),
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
        code=code("gather_toplines"),
        toplines=lambda w: plan(w).stored("toplines/exact", sorted(plan(w).parts)),
    script:
        "../workflow_scripts/gather_toplines.py"
