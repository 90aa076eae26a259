"""Turn one part's counts into scores and paired tests."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sumlab.core.hashing import digest
from sumlab.core.noted import Noted
from sumlab.core.progress import tell
from sumlab.evaluation.copies import copy_warnings
from sumlab.evaluation.evaluator import compare
from sumlab.evaluation.lengths import length_warnings
from sumlab.evaluation.rows import document_columns
from sumlab.evaluation.sums import Tally, collect, joined
from sumlab.metrics.words import LENGTH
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
    noted = (read_remarks(path).get("noted", {}) for path in [*predictions, *job.input.counts])
    found = [*copies_in(job.input.counts), *Noted().merge(noted).warnings()]
    found += length_warnings(sums, comparison.tests, LENGTH.name, budgets)
    warnings = [f"On {job.wildcards.part} documents: {text}" for text in found]
    for warning in warnings if job.params.is_reported else ():
        tell(f"warning: {job.params.corpus}: {warning}")
    corpus = {"corpus": job.params.corpus}
    COMPARISONS.write(job.output.comparisons, (row | corpus for row in comparison.tests))
    scores = (row | corpus for row in comparison.all_scores)
    SCORES.write(job.output.scores, scores, notes=notes_in(job.input.counts), warnings=warnings)


def copies_in(counts: list[str]) -> Iterator[str]:
    totals: dict[str, Counter[str]] = {}
    # The jobs of added metrics have counted the same summaries again.
    for path in (path for path in counts if Path(path).parent.name == "shards"):
        for system, found in read_remarks(path)["copies"].items():
            totals.setdefault(system, Counter()).update(found)
    for system, total in totals.items():
        yield from copy_warnings(system, total)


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
