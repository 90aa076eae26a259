# A study's own human evaluation.


rule rating:
    input:
        of_every_corpus("rating"),


rule write_rating_sheet:
    """A blind sheet for the raters, and its key."""
    input:
        **CORPUS,
        outputs=lambda w: sources(targets.to_rate(plan(w))),
    output:
        folder=directory(f"{OUT}/rating"),
    log:
        log_file("write_rating_sheet"),
    benchmark:
        benchmark_file("write_rating_sheet")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=2000, minutes=20),
    params:
        code=code("write_rating_sheet"),
        outputs=lambda w: targets.to_rate(plan(w)),
        part=lambda w: targets.reported_part(plan(w)),
        rating=setting("rating"),
        seed=lambda w: study(w).config.seeds[0],
    script:
        "../workflow_scripts/write_rating_sheet.py"


rule score_ratings:
    """The filled sheets, as counts."""
    input:
        documents=CORPUS["documents"],
        judgments=lambda w: study(w).config.judgments,
        outputs=lambda w: [
            path
            for part in SCORED_PARTS
            for path in sources(plan(w).to_score(part, None, "summarizers"))
        ],
    output:
        dev=f"{SHARDS}/counts/ratings/dev.parquet",
        test=f"{SHARDS}/counts/ratings/test.parquet",
        record=f"{SHARDS}/counts/ratings/raters.json",
    log:
        log_file("score_ratings"),
    benchmark:
        benchmark_file("score_ratings")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=2000, minutes=20),
    params:
        code=code("score_ratings"),
        encoding=lambda w: study(w).config.rating.encoding,
        outputs=lambda w: {
            part: plan(w).to_score(part, None, "summarizers") for part in SCORED_PARTS
        },
        queries_from_references=lambda w: study(w).source.declaration.queries_from_references,
    script:
        "../workflow_scripts/score_ratings.py"


rule correlate_ratings:
    """How well each metric agrees with the raters."""
    input:
        documents=CORPUS["documents"],
        record=f"{SHARDS}/counts/ratings/raters.json",
        scores=expand(
            f"{OUT}/{{part}}/document_scores.parquet", part=SCORED_PARTS, allow_missing=True
        ),
    output:
        record=f"{OUT}/ratings.json",
    log:
        log_file("correlate_ratings"),
    benchmark:
        benchmark_file("correlate_ratings")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=2000, minutes=20),
    params:
        code=code("correlate_ratings"),
        measures=lambda w: measures_of(study(w))["summarization"],
        resamples=lambda w: study(w).config.scoring.resamples,
        breaks=lambda w: study(w).config.scoring.sentence_breaks,
    script:
        "../workflow_scripts/correlate_ratings.py"
