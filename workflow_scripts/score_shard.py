"""Count the hits of systems on one shard."""

from sumlab.core.notices import summed
from sumlab.core.progress import progress
from sumlab.core.tallies import Tally
from sumlab.evaluation.shards import Shard, evaluator_of, rivals_among
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.left_out import Notes, reason_in
from sumlab.tables.scores import METRIC_LISTS, write_counts
from sumlab.tables.toplines import read_credits
from sumlab.workflow.jobs.scores import ScoreJob
from sumlab.workflow.optional_imports import load_nltk_without_scipy, load_numba_without_scipy
from sumlab.workflow.running import Outputs, run


def main(job: ScoreJob, output: Outputs) -> None:
    standard = [metric.name for metric in job.metrics if metric.is_standard]
    if "rouge" in standard:
        load_numba_without_scipy()
    if "rouge-score" in standard:
        load_nltk_without_scipy()
    corpus, part = CorpusTables(job.documents), job.shard.part
    ids = corpus.shard(*job.shard)
    credits = read_credits([path for each in job.toplines for path in each.paths()])
    examples = corpus.to_score(ids, part)
    rivals = rivals_among(job.predictions, job.metrics)
    shard = Shard(part, examples, job.queries_from_references, credits, job.writers, rivals)
    evaluator = evaluator_of(job.metrics, job.scoring, job.with_unreferenced, corpus)
    tallies, notes = list[Tally](), Notes()
    for stored in progress(job.predictions, "scoring: systems"):
        if reason := reason_in(*stored.paths()):
            notes.setdefault(reason, []).append(stored.system.title)
        tallies += shard.count(stored, evaluator)
    write_counts(output.counts, tallies, notes=notes, notices=summed(evaluator.notices))
    if output.get("lists"):
        METRIC_LISTS.write(output.lists, evaluator.listed)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
