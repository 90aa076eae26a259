"""Write the first seed's predictions in the shared task's format."""

from pathlib import Path

from sumlab.core.documents import Summary
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predictions import for_seed, read_links, read_summaries
from sumlab.sharedtask.submissions import write_submission


def main(job: Job) -> None:
    corpus = CorpusTables(job.input.documents)
    links = for_seed(read_links(job.input.links), job.params.seed)
    summaries = for_seed(read_summaries(job.input.summaries), job.params.seed)
    for document in corpus.documents(corpus.ids("test")):
        spans = links.get(document.id, [])
        write_submission(
            Path(job.output.folder), document, spans, summaries.get(document.id, Summary("", ()))
        )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
