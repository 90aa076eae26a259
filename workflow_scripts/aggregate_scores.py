"""Turn one part's counts into scores and paired tests."""

from sumlab.core.counts import measures_from
from sumlab.core.jobs import Job, run, tell
from sumlab.core.tables import concatenate
from sumlab.engine.leftout import notes_in
from sumlab.evaluation.shards import formulas_of
from sumlab.metrics.words import LENGTH
from sumlab.statistics.aggregate import collect, comparison_rows, document_rows, score_rows
from sumlab.statistics.grids import folds_of
from sumlab.statistics.lengths import length_warnings
from sumlab.statistics.store import COMPARISONS, COUNTS, DOCUMENT_SCORES, SCORES


def main(job: Job) -> None:
    if job.input.counts:
        concatenate(job.input.counts, job.output.counts)
    else:
        COUNTS.write(job.output.counts, [])
    collected = collect(map(COUNTS.arrow, job.input.counts), formulas_of(job.params.formulas))
    resamples, measures = job.params.resamples, measures_from(job.params.measures)
    corpus = {"corpus": job.params.corpus}
    DOCUMENT_SCORES.write(job.output.documents, document_rows(collected, measures))
    folds = list(folds_of(job.params.grids, SCORES.read_all(job.input.dev_scores), measures))
    comparisons = list(comparison_rows(collected, job.params.baselines, measures, resamples, folds))
    COMPARISONS.write(job.output.comparisons, (row | corpus for row in comparisons))
    warnings = [
        f"On {job.wildcards.part} documents: {text}"
        for text in length_warnings(collected, comparisons, LENGTH.name, job.params.budgets)
    ]
    for warning in warnings:
        tell(f"warning: {job.params.corpus}: {warning}")
    scores = (row | corpus for row in score_rows(collected, resamples, job.params.signature))
    SCORES.write(job.output.scores, scores, notes=notes_in(job.input.counts), warnings=warnings)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
