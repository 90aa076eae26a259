"""Join all of a family's predictions."""

from sumlab.core.jobs import Job, run
from sumlab.core.tables import concatenate


def main(job: Job) -> None:
    concatenate(job.input.shards, job.output.table)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
