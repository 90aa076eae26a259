# Exact and greedy toplines, and per-sentence oracle labels.


rule toplines:
    input:
        in_every_study(targets.topline_tables),


rule find_toplines:
    input:
        unpack(word_lists),
        unpack(gold),
        **CORPUS,
    output:
        toplines=f"{SHARDS}/toplines/exact/{{part}}-{{shard}}.parquet",
        exact=f"{SHARDS}/summarizers/topline/{{part}}-{{shard}}.parquet",
        greedy=f"{SHARDS}/summarizers/topline-greedy/{{part}}-{{shard}}.parquet",
    log:
        log_file("find_toplines/{part}-{shard}"),
    benchmark:
        benchmark_file("find_toplines/{part}-{shard}")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=doubling(1000),
        runtime=doubling(60),
    params:
        code=code("find_toplines"),
        topline=setting("topline"),
        budget=lambda wildcards: study(wildcards).config.budget._asdict(),
        references=lambda wildcards: study(wildcards).config.scoring.references,
        size=SHARD_SIZE,
        tokens=lambda wildcards: study(wildcards).tokens,
    script:
        "../workflow_scripts/find_toplines.py"


rule gather_toplines:
    input:
        shards=planned(lambda plan: plan.shard_files(TOPLINES, *sorted(plan.parts))),
    output:
        toplines=f"{OUT}/toplines/toplines.parquet",
        labels=f"{OUT}/toplines/labels.parquet",
    log:
        log_file("gather_toplines"),
    benchmark:
        benchmark_file("gather_toplines")
    conda:
        "../envs/core.yaml"
    threads: 1
    resources:
        mem_mb=growing(1000, 2),
        runtime=growing(10, 0.05),
    params:
        code=code("gather_toplines"),
    script:
        "../workflow_scripts/gather_toplines.py"
