"""List the documents that have a copy or near copy in their corpus."""

from sumlab.corpora.preparing.copies import write_copies
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.jobs.corpus import CopiesJob
from sumlab.workflow.running import Outputs, run


def main(job: CopiesJob, output: Outputs) -> None:
    write_copies(CorpusTables(job.documents), output.copies, job.most_of_train)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
