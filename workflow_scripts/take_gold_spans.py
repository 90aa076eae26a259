"""Present gold spans as a linker's output."""

from dataclasses import replace

from sumlab.core.system_ids import SystemId
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import write_outputs
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    outputs = [
        (example.document, 0, [replace(link, facets=()) for _, link in example.spans()])
        for example in corpus.examples(ids, part)
    ]
    write_outputs(f"{job.output.folder}/gold.parquet", SystemId("linkers", "gold"), part, outputs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
