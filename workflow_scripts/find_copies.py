"""List the documents that have a copy or near copy in their corpus."""

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.copies import write_copies
from sumlab.corpora.tables.store import CorpusTables


def main(job: Job) -> None:
    write_copies(CorpusTables(job.input.documents), job.output.copies)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
