"""Write the study's supplement."""

from pathlib import Path

from sumlab.bundle.writing import write_bundle
from sumlab.workflow.jobs.report import BundleJob
from sumlab.workflow.running import Outputs, run


def main(job: BundleJob, output: Outputs) -> None:
    inputs = [Path(path) for path in job.inputs]
    write_bundle(Path(output.bundle), job.study, job.corpora, inputs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
