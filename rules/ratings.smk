# A study's own human evaluation.

from sumlab.workflow.jobs.ratings import CorrelateJob, RatingSheetJob, ScoreRatingsJob


rule rating:
    input:
        of_every_corpus("rating"),


rule write_rating_sheet:
    """A blind sheet for the raters, and its key."""
    input:
        inputs_of(RatingSheetJob.of),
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
        job=job_of(RatingSheetJob.of),
    script:
        "../workflow_scripts/write_rating_sheet.py"


rule score_ratings:
    """The filled sheets, as counts."""
    input:
        inputs_of(ScoreRatingsJob.of),
    output:
        dev=PATHS.counts("ratings/dev"),
        test=PATHS.counts("ratings/test"),
        record=PATHS.raters,
    log:
        log_file("score_ratings"),
    benchmark:
        benchmark_file("score_ratings")
    conda:
        "../envs/core.yaml"
    resources:
        **requests(mem_mb=2000, minutes=20),
    params:
        job=job_of(ScoreRatingsJob.of),
    script:
        "../workflow_scripts/score_ratings.py"


rule correlate_ratings:
    """How well each metric agrees with the raters."""
    input:
        inputs_of(CorrelateJob.of),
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
        job=job_of(CorrelateJob.of),
    script:
        "../workflow_scripts/correlate_ratings.py"
