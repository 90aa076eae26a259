"""Train a system's models."""

from pathlib import Path

from sumlab.core.errors import CannotWork
from sumlab.core.jobs import Job, checkpoints, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.leftout import leave_out_models
from sumlab.engine.training import fit_models


def main(job: Job) -> None:
    corpus, root = CorpusTables(job.input.documents), job.params.root
    try:
        with checkpoints(job) as folder:
            fit_models(
                job.params.spec,
                job.input,
                corpus,
                job.params.seeds_and_folds,
                root,
                job.params.most_documents,
                folder,
            )
    except CannotWork as reason:
        leave_out_models(job.output[0], reason)
    if job.params.digest:
        # Another study may borrow the model if it would make the very same one.
        Path(root, "digest.txt").write_text(job.params.digest)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
