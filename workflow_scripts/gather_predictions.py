"""Join the shards of some systems' outputs."""

from sumlab.core.jobs import Job, run
from sumlab.core.tables import concatenate


def main(job: Job) -> None:
    concatenate([path for each in job.params.outputs for path in each.paths()], job.output.table)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
