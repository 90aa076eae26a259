"""Give each training document a fold, which its group shares."""

from sumlab.core.folds import assign_folds
from sumlab.tables.corpus import FOLDS, CorpusTables
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    corpus = CorpusTables(job.input.documents)
    folds = assign_folds(corpus.ids(corpus.training_part), job.params.folds, corpus.groups)
    FOLDS.write(job.output.folds, ({"document_id": name, "fold": k} for name, k in folds.items()))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
