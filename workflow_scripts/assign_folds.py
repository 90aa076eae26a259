"""Give each dev document a fold."""

from sumlab.core.folds import assign_folds
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import FOLDS, CorpusTables


def main(job: Job) -> None:
    folds = assign_folds(CorpusTables(job.input.documents).ids("dev"), job.params.folds)
    FOLDS.write(job.output.folds, ({"document_id": name, "fold": k} for name, k in folds.items()))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
