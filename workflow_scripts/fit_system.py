"""Train a system's models."""

from pathlib import Path

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.runner import fit_system, need_paths


def main(job: Job) -> None:
    corpus, folder = CorpusTables(job.input.documents), job.output.models
    fit_system(job.params.spec, need_paths(job.input), corpus, job.wildcards.part, folder)
    if job.params.digest:
        # Another study may borrow the model if it would make the very same one.
        Path(folder, "digest.txt").write_text(job.params.digest)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
