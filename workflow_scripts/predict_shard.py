"""Run a system over one shard of documents."""

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predicting import predict_shard
from sumlab.engine.predictions import write_outputs


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    spec = job.params.spec
    predictions, given = predict_shard(spec, job.input, corpus, ids, job.params.models)
    write_outputs(
        job.output.shard,
        spec["family"],
        spec["name"],
        part,
        predictions,
        given=sorted(given),
        signature=job.params.signature,
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
