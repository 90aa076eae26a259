"""Write the study's supplement."""

from pathlib import Path

from sumlab.bundle.writing import write_bundle
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    inputs = [Path(path) for path in job.input]
    write_bundle(Path(job.output.bundle), job.params.study, job.params.corpora, inputs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
