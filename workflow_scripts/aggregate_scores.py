"""Turn one part's counts into scores, paired tests and the tables that a run prints."""

from collections.abc import Iterator
from pathlib import Path

from sumlab.core.hashing import digest
from sumlab.core.notices import Notice, warnings_by_kind
from sumlab.core.progress import tell
from sumlab.core.tallies import Tally, joined
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.evaluator import compare
from sumlab.evaluation.lengths import length_notices, lengths_in, uneven_lengths
from sumlab.evaluation.rows import document_columns
from sumlab.evaluation.sums import collect
from sumlab.report.terminal import ranked_tables
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.left_out import notes_in
from sumlab.tables.parquet import concatenate, read_remarks
from sumlab.tables.scores import (
    COMPARISONS,
    SCORES,
    read_counts,
    write_counts,
    write_document_scores,
)
from sumlab.workflow.fingerprints import data_behind
from sumlab.workflow.jobs.scores import AggregateJob
from sumlab.workflow.running import Outputs, run


def main(job: AggregateJob, output: Outputs) -> None:
    if job.counts:
        concatenate(job.counts, output.counts)
    else:
        write_counts(output.counts, [])
    formulas = {spec.name: spec.build().figures for spec in job.formulas}
    groups, scratch = CorpusTables(job.documents).groups, Path(output.counts).parent
    sums = collect(signed_with_their_data(job), formulas, groups, scratch)
    write_document_scores(output.documents, document_columns(sums))
    dev_scores = SCORES.read_all(job.dev_scores)
    comparison = compare(sums, job.design, job.signature, dev_scores)
    predictions = [path for each in job.predictions for path in each.paths()]
    remarks = map(read_remarks, [*predictions, *job.counts])
    notices = [Notice(*fields) for each in remarks for fields in each.get("notices", [])]
    lengths = lengths_in(sums)
    found = warnings_by_kind([*notices, *length_notices(lengths, job.word_budgets)])
    if uneven := uneven_lengths(lengths, comparison.tests):
        found["differ in length"] = uneven
    warnings = {kind: f"On {job.part} documents: {text}" for kind, text in found.items()}
    for warning in warnings.values() if job.is_reported else ():
        tell(f"warning: {job.corpus_name}: {warning}")
    corpus = {"corpus": job.corpus_name}
    COMPARISONS.write(output.comparisons, (row | corpus for row in comparison.tests))
    scores = (row | corpus for row in comparison.all_scores)
    SCORES.write(output.scores, scores, notes=notes_in(job.counts), warnings=warnings)
    with_dev = Comparison([*dev_scores, *comparison.all_scores], comparison.tests, job.design)
    tables = ranked_tables(with_dev, f"{job.corpus_name}, {job.part} documents")
    Path(output.table).write_text(tables if comparison.scores else "", "utf-8")


def signed_with_their_data(job: AggregateJob) -> Iterator[Tally]:
    """Which of the user's files a system read shows only once all its jobs have run."""
    read = {(s.system.task, s.system.name): data_behind(s.sources()) for s in job.predictions}
    of_systems = {path for files in read.values() for path in files}
    of_metrics = {p: h for p, h in data_behind(job.counts).items() if p not in of_systems}
    for tally in read_counts(job.counts):
        figure = tally.figure
        if data := read.get((figure.task, figure.system), {}) | of_metrics:
            figure = figure._replace(signature=joined(figure.signature, f"data:{digest(data)}"))
        yield tally._replace(figure=figure)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
