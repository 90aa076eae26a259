"""Present gold spans as a linker's output."""

from dataclasses import replace

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predictions import write_outputs


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    outputs = [
        (example.document, 0, [replace(link, facets=()) for _, link in example.spans()])
        for example in corpus.examples(ids, part)
    ]
    write_outputs(job.output.shard, "linkers", "gold", part, outputs, signature="system:gold")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
