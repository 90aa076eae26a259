"""Run a system over one shard of documents."""

from sumlab.core.errors import CannotWork
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predicting import predict_shard
from sumlab.engine.predictions import write_outputs


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    spec = job.params.spec
    remarks: dict[str, object] = {"signature": job.params.signature}
    try:
        predictions, given = predict_shard(spec, job.input, corpus, ids, job.params.models)
        remarks["given"] = sorted(given)
    except CannotWork as reason:
        predictions, remarks["left_out"] = [], str(reason)
    write_outputs(job.output.shard, spec["family"], spec["name"], part, predictions, **remarks)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
