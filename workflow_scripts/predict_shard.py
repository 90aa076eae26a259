"""Run a batch of systems over one shard of documents."""

from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.predicting import predict_shard, without_train
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    documents, inputs = corpus.documents(ids), StoredInputs(job.params.needs, ids)
    for system in job.params.systems:
        kept = set(without_train(corpus, ids) if system.name in job.params.sparing_train else ids)
        own = [document for document in documents if document.id in kept]
        predict_shard(system, corpus, part, own, inputs, job.output.folder)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
