"""Turn one part's counts into scores and paired tests."""

from sumlab.core.jobs import Job, run
from sumlab.core.tables import concatenate
from sumlab.statistics.aggregate import collect, comparison_rows, score_rows
from sumlab.statistics.store import COMPARISONS, COUNTS, SCORES


def main(job: Job) -> None:
    if job.input.counts:
        concatenate(job.input.counts, job.output.counts)
    else:
        COUNTS.write(job.output.counts, [])
    collected, resamples = collect(map(COUNTS.arrow, job.input.counts)), job.params.resamples
    rows = score_rows(collected, resamples, job.params.signature)
    SCORES.write(job.output.scores, (row | {"corpus": job.params.corpus} for row in rows))
    COMPARISONS.write(
        job.output.comparisons, comparison_rows(collected, job.params.baselines, resamples)
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
