"""Turn one part's counts into scores and paired tests."""

from sumlab.core.counts import measures_from
from sumlab.core.jobs import Job, run
from sumlab.core.tables import concatenate
from sumlab.engine.scoring import formulas_of
from sumlab.statistics.aggregate import collect, comparison_rows, score_rows
from sumlab.statistics.store import COMPARISONS, COUNTS, SCORES


def main(job: Job) -> None:
    if job.input.counts:
        concatenate(job.input.counts, job.output.counts)
    else:
        COUNTS.write(job.output.counts, [])
    collected = collect(map(COUNTS.arrow, job.input.counts), formulas_of(job.params.formulas))
    resamples, measures = job.params.resamples, measures_from(job.params.measures)
    corpus = {"corpus": job.params.corpus}
    scores = score_rows(collected, resamples, job.params.signature)
    SCORES.write(job.output.scores, (row | corpus for row in scores))
    comparisons = comparison_rows(collected, job.params.baselines, measures, resamples)
    COMPARISONS.write(job.output.comparisons, (row | corpus for row in comparisons))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
