"""Score a folder in the shared task's format against the test gold."""

from pathlib import Path

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predictions import read_given
from sumlab.sharedtask.runs import score_run
from sumlab.statistics.protocols import protocol_of
from sumlab.statistics.store import COUNTS, Source
from sumlab.text.files import read_words


def main(job: Job) -> None:
    folders = Path(job.input.run), Path(job.params.corpus["path"], job.params.gold)
    papers = CorpusTables(job.input.documents).ids("test")
    stopwords = read_words(job.input.stop_list) or None
    # In the shared task, every run has the citances. Ours may have been given more.
    shards = {"linking": "links", "facets": "links", "summarization": "summaries"}
    protocols = {
        task: protocol_of(task, {"queries", *read_given(job.input.get(name, []))}, False)
        for task, name in shards.items()
    }
    rows: list[dict[str, object]] = []
    for profile in job.params.run["profiles"]:
        for task, count in score_run(*folders, profile, stopwords, papers):
            protocol = protocols[task]
            source = Source(task, "test", protocol, job.wildcards.name, job.params.run["signature"])
            rows += source._replace(profile=profile).rows([count])
    COUNTS.write(job.output.counts, rows)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
