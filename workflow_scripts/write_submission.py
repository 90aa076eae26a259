"""Write the first seed's predictions in the shared task's format."""

from pathlib import Path
from typing import Any

from sumlab.clscisumm.submissions import write_submission
from sumlab.core.documents import Summary
from sumlab.methods.running.system import StoredOutput
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import read_outputs
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    corpus = CorpusTables(job.input.documents)
    links, summaries = (first_run(job.params.submitted[part]) for part in ("links", "summaries"))
    for document in corpus.documents(corpus.ids("test")):
        spans = links.get(document.id, [])
        write_submission(
            Path(job.output.folder), document, spans, summaries.get(document.id, Summary("", ()))
        )


def first_run(stored: StoredOutput) -> dict[str, Any]:
    runs = read_outputs(stored.system.family, stored.paths())
    return runs.get(stored.system.seeds[0]) or next(iter(runs.values()), {})


if __name__ == "__main__":
    run(main, globals()["snakemake"])
