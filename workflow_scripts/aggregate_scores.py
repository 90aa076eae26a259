"""Turn one part's counts into scores and paired tests."""

from collections.abc import Iterator
from pathlib import Path

from sumlab.core.hashing import digest
from sumlab.core.notices import Notice, warnings_by_kind
from sumlab.core.progress import tell
from sumlab.core.tallies import Tally, joined
from sumlab.evaluation.evaluator import compare
from sumlab.evaluation.lengths import length_notices, lengths_in, uneven_lengths
from sumlab.evaluation.rows import document_columns
from sumlab.evaluation.sums import collect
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
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    if job.input.counts:
        concatenate(job.input.counts, job.output.counts)
    else:
        write_counts(job.output.counts, [])
    formulas = {spec.name: spec.build().figures for spec in job.params.formulas}
    groups, scratch = CorpusTables(job.input.documents).groups, Path(job.output.counts).parent
    sums = collect(signed_with_their_data(job), formulas, groups, scratch)
    write_document_scores(job.output.documents, document_columns(sums))
    dev_scores = SCORES.read_all(job.input.dev_scores)
    comparison = compare(sums, job.params.design, job.params.signature, dev_scores)
    systems = [each.system for each in job.params.outputs]
    budgets = {system.name: system.own_budget.words for system in systems if system.own_budget}
    predictions = [path for each in job.params.outputs for path in each.paths()]
    remarks = map(read_remarks, [*predictions, *job.input.counts])
    notices = [Notice(*fields) for each in remarks for fields in each.get("notices", [])]
    lengths = lengths_in(sums)
    found = warnings_by_kind([*notices, *length_notices(lengths, budgets)])
    if uneven := uneven_lengths(lengths, comparison.tests):
        found["differ in length"] = uneven
    warnings = {kind: f"On {job.wildcards.part} documents: {text}" for kind, text in found.items()}
    for warning in warnings.values() if job.params.is_reported else ():
        tell(f"warning: {job.params.corpus}: {warning}")
    corpus = {"corpus": job.params.corpus}
    COMPARISONS.write(job.output.comparisons, (row | corpus for row in comparison.tests))
    scores = (row | corpus for row in comparison.all_scores)
    SCORES.write(job.output.scores, scores, notes=notes_in(job.input.counts), warnings=warnings)


def signed_with_their_data(job: Job) -> Iterator[Tally]:
    """Which of the user's files a system read shows only once all its jobs have run."""
    read = {(s.system.task, s.system.name): data_behind(s.sources()) for s in job.params.outputs}
    of_systems = {path for files in read.values() for path in files}
    of_metrics = {p: h for p, h in data_behind(job.input.counts).items() if p not in of_systems}
    for tally in read_counts(job.input.counts):
        figure = tally.figure
        if data := read.get((figure.task, figure.system), {}) | of_metrics:
            figure = figure._replace(signature=joined(figure.signature, f"data:{digest(data)}"))
        yield tally._replace(figure=figure)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
