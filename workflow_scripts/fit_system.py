"""Train the models of a batch of systems."""

from pathlib import Path

from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.training import fit_models, texts_of, training_examples
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.running import Job, checkpoints, run


def main(job: Job) -> None:
    corpus, systems = CorpusTables(job.input.documents), job.params.systems
    examples, texts = training_examples(systems[0], corpus, job.params.most_documents), None
    if systems[0].family == "vectors":
        texts = texts_of(corpus, job.params.queries_from_references, job.params.most_documents)
    inputs = StoredInputs(job.params.needs, [example.document.id for example in examples])
    with checkpoints(job) as folder:
        for system, models in zip(systems, job.params.models, strict=True):
            fit_models(system, examples, inputs, corpus, models, folder, texts)
    if job.params.digest:
        # Another study may borrow the model if it would make the very same one.
        Path(job.output[0], "digest.txt").write_text(job.params.digest)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
