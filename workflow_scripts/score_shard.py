"""Count the hits of a family's systems on one shard."""

from pathlib import Path

import pyarrow as pa

from sumlab.core.jobs import Job, progress, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.leftout import Notes, reason_in
from sumlab.evaluation.shards import Scorer, scoring_from
from sumlab.statistics.store import COUNTS, Source


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    examples = corpus.examples(ids, part)
    scoring = scoring_from(job.params.scoring, job.input)
    scorer = Scorer(job.params.metrics, scoring, job.params.queries_from_references)
    systems = list(zip(job.params.sources, job.input.shards, strict=True))
    tables = [
        scorer.count(Source(*source), examples, shard)
        for source, shard in progress(systems, "scoring: systems")
    ]
    notes: Notes = {}
    for source, shard in systems:
        if reason := reason_in(shard):
            notes.setdefault(reason, []).append(f"{Path(shard).parts[-3]}/{Source(*source).system}")
    COUNTS.write(job.output.counts, pa.concat_tables(tables), notes=notes)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
