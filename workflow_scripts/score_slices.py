"""Scores and paired tests for each value of `scoring.by`."""

from dataclasses import replace
from pathlib import Path

from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.evaluator import TASK
from sumlab.evaluation.slices import compare_slices, slices_of
from sumlab.evaluation.sums import collect
from sumlab.report.terminal import table_of_slices
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.scores import COMPARISONS, SCORES, SLICE_COMPARISONS, SLICES, read_counts
from sumlab.workflow.jobs.scores import SlicesJob
from sumlab.workflow.running import Outputs, run


def main(job: SlicesJob, output: Outputs) -> None:
    corpus = CorpusTables(job.documents)
    whole = Comparison(SCORES.read_all(job.scores), COMPARISONS.read(job.comparisons), job.design)
    tallies = [tally for tally in read_counts([job.counts]) if tally.figure.task == TASK]
    if ids := sorted({name for tally in tallies for name in tally.document_ids}):
        formulas = {spec.name: spec.build().figures for spec in job.formulas}
        sums = collect(tallies, formulas, corpus.groups)
        slices = slices_of(job.by, corpus.to_score(ids, job.part))
        design = replace(job.design, tests=())
        whole.by, whole.slices = job.by, compare_slices(sums, design, job.by, slices, job.signature)
    scores, tests = [], []
    for label, own in whole.slices.items():
        whose = {"slice": label, "corpus": job.corpus_name}
        scores += [row | whose for row in own.all_scores]
        tests += [row | whose for row in own.tests]
    SLICES.write(output.scores, scores, order=list(whole.slices))
    SLICE_COMPARISONS.write(output.comparisons, tests)
    table = table_of_slices(whole, f"{job.corpus_name}, {job.part} documents")
    Path(output.table).write_text(table, "utf-8")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
