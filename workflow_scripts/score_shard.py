"""Count the hits of systems on one shard."""

from sumlab.core.notices import summed
from sumlab.core.progress import progress
from sumlab.core.tallies import Tally
from sumlab.evaluation.shards import Shard, evaluator_of
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.left_out import Notes, reason_in
from sumlab.tables.scores import write_counts
from sumlab.tables.toplines import read_credits
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    credits = read_credits([path for each in job.params.toplines for path in each.paths()])
    shard = Shard(part, corpus.examples(ids, part), job.params.queries_from_references, credits)
    evaluator = evaluator_of(
        job.params.metrics, job.params.scoring, job.params.with_unreferenced, corpus
    )
    tallies, notes = list[Tally](), Notes()
    for stored in progress(job.params.outputs, "scoring: systems"):
        if reason := reason_in(*stored.paths()):
            notes.setdefault(reason, []).append(stored.system.title)
        tallies += shard.count(stored, evaluator)
    write_counts(job.output.counts, tallies, notes=notes, notices=summed(evaluator.notices))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
