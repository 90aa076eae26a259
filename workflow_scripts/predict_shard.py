"""Run a batch of systems over one shard of documents."""

from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.predicting import predict_shard, without_train
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.jobs.methods import PredictJob
from sumlab.workflow.running import Outputs, run


def main(job: PredictJob, output: Outputs) -> None:
    corpus, part = CorpusTables(job.documents), job.shard.part
    ids = corpus.shard(*job.shard)
    documents, inputs = corpus.documents(ids), StoredInputs(job.needs, ids)
    for system, models in zip(job.systems, job.models, strict=True):
        kept = set(without_train(corpus, ids) if system.name in job.sparing_train else ids)
        own = [document for document in documents if document.id in kept]
        predict_shard(system, models, corpus, part, own, inputs, output.folder)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
