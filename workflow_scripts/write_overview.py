"""Write the record and the report of a study of several corpora."""

import json
from pathlib import Path

from sumlab.report.overview import write_overview
from sumlab.report.results import Results
from sumlab.tables.parquet import FORMAT_VERSION
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    toplines = [Path(path) for path in job.input.toplines]
    folders = [Path(record).parent for record in job.input.records]
    corpora = {folder.name: Results.read(folder, toplines) for folder in folders}
    record = {"format": FORMAT_VERSION, "study": job.params.study, "corpora": list(corpora)}
    Path(job.output.record).write_text(json.dumps(record, indent=1))
    write_overview(job.params.study, corpora, Path(job.output.page).parent)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
