"""List the documents that have a copy or near copy in their corpus."""

from sumlab.corpora.preparing.copies import write_copies
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    write_copies(CorpusTables(job.input.documents), job.output.copies)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
