"""Write the record and the report of a study of several corpora."""

import json
from pathlib import Path

from sumlab.report.overview import write_overview
from sumlab.report.results import Results
from sumlab.tables.parquet import FORMAT_VERSION
from sumlab.workflow.jobs.report import OverviewJob
from sumlab.workflow.running import Outputs, run


def main(job: OverviewJob, output: Outputs) -> None:
    inputs = [Path(path) for path in job.inputs]
    corpora = {folder.name: Results.read(folder, inputs) for folder in map(Path, job.folders)}
    record = {"format": FORMAT_VERSION, "study": job.study, "corpora": list(corpora)}
    Path(output.record).write_text(json.dumps(record, indent=1))
    write_overview(job.study, corpora, Path(output.page).parent)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
