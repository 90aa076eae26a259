"""Give each training document a fold, which its group shares."""

from sumlab.core.folds import assign_folds
from sumlab.tables.corpus import FOLDS, CorpusTables
from sumlab.workflow.jobs.corpus import FoldsJob
from sumlab.workflow.running import Outputs, run


def main(job: FoldsJob, output: Outputs) -> None:
    corpus = CorpusTables(job.documents)
    folds = assign_folds(corpus.ids(corpus.training_part), job.folds, corpus.groups)
    FOLDS.write(output.folds, ({"document_id": name, "fold": k} for name, k in folds.items()))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
