"""Write the HTML report, its tables and its plots."""

from pathlib import Path

from sumlab.report.results import Results
from sumlab.report.study_page import write_report
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    folder = Path(job.input.record).parent
    given = [*job.input.predictions, *job.input.toplines, *job.input.equations, *job.input.choices]
    write_report(Results.read(folder, [Path(path) for path in given]), folder / "report")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
