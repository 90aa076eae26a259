"""Write the first seed's predictions in the shared task's format."""

from pathlib import Path
from typing import Any

from sumlab.clscisumm.submissions import write_submission
from sumlab.core.documents import Summary
from sumlab.methods.running.stored import StoredOutput
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import read_outputs
from sumlab.workflow.jobs.scores import SubmissionJob
from sumlab.workflow.running import Outputs, run


def main(job: SubmissionJob, output: Outputs) -> None:
    corpus = CorpusTables(job.documents)
    links, summaries = (first_run(job.submitted[part]) for part in ("links", "summaries"))
    for document in corpus.documents(corpus.ids("test")):
        spans = links.get(document.id, [])
        write_submission(
            Path(output.folder), document, spans, summaries.get(document.id, Summary("", ()))
        )


def first_run(stored: StoredOutput) -> dict[str, Any]:
    runs = read_outputs(stored.system.family, stored.paths())
    return runs.get(stored.system.seeds[0]) or next(iter(runs.values()), {})


if __name__ == "__main__":
    run(main, globals()["snakemake"])
