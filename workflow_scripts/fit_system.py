"""Train the models of a batch of systems."""

from functools import partial
from pathlib import Path

from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.training import fit_models, texts_of, training_examples
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.jobs.methods import FitJob
from sumlab.workflow.running import Outputs, checkpoints, run


def main(job: FitJob, output: Outputs, recipe: str) -> None:
    corpus, systems = CorpusTables(job.documents), job.systems
    examples, texts = training_examples(corpus, job.learns_from, job.most_documents), None
    if systems[0].family == "vectors":
        texts = texts_of(corpus, job.queries_from_references, job.most_documents)
    inputs = StoredInputs(job.needs, [example.document.id for example in examples])
    with checkpoints(Path(output.folder), recipe, job.inputs) as folder:
        for system, models in zip(systems, job.models, strict=True):
            fit_models(system, examples, inputs, corpus, models, folder, texts)
    if job.digest:
        # Another study may borrow the model if it would make the very same one.
        Path(output.folder, "digest.txt").write_text(job.digest)


if __name__ == "__main__":
    snakemake = globals()["snakemake"]
    run(partial(main, recipe=snakemake.params.recipe), snakemake)
