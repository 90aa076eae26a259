"""Count the hits of a family's systems on one shard."""

import pyarrow as pa

from sumlab.core.jobs import Job, progress, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.scoring import count_shard
from sumlab.statistics.store import COUNTS, Source


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    examples = corpus.examples(ids, part)
    systems = list(zip(job.params.sources, job.input.shards, strict=True))
    tables = [
        count_shard(Source(*source), examples, shard, job.params.rouge, job.input.stop_list)
        for source, shard in progress(systems, f"scoring {job.wildcards.family}")
    ]
    COUNTS.write(job.output.counts, pa.concat_tables(tables))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
