"""Write the HTML report, its tables and its plots."""

from pathlib import Path

from sumlab.report.results import Results
from sumlab.report.study_page import write_report
from sumlab.workflow.jobs.report import ReportJob
from sumlab.workflow.running import Outputs, run


def main(job: ReportJob, output: Outputs) -> None:
    results = Results.read(Path(job.folder), [Path(path) for path in job.inputs])
    write_report(results, Path(output.page).parent)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
