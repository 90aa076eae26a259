"""Present gold spans as a linker's output."""

from dataclasses import replace

from sumlab.core.system_ids import SystemId
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import write_outputs
from sumlab.workflow.jobs.methods import GoldSpansJob
from sumlab.workflow.running import Outputs, run


def main(job: GoldSpansJob, output: Outputs) -> None:
    corpus, part = CorpusTables(job.documents), job.shard.part
    ids = corpus.shard(*job.shard)
    outputs = [
        (example.document, 0, [replace(link, facets=()) for _, link in example.spans()])
        for example in corpus.examples(ids, part)
    ]
    write_outputs(f"{output.folder}/gold.parquet", SystemId("linkers", "gold"), part, outputs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
