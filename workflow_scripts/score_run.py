"""Score a folder in the shared task's format against the test gold."""

import warnings
from pathlib import Path

from sumlab.core.jobs import Job, run, tell
from sumlab.corpora.tables.store import CorpusTables
from sumlab.sharedtask.runs import score_run
from sumlab.statistics.store import COUNTS, Source
from sumlab.text.files import read_words


def main(job: Job) -> None:
    warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
    folders = Path(job.input.run), Path(job.params.corpus["path"], job.params.gold)
    papers = CorpusTables(job.input.documents).ids("test")
    stopwords = read_words(job.input.stop_list) or None
    rows: list[dict[str, object]] = []
    for profile in job.params.run["profiles"]:
        for task, count in score_run(*folders, profile, stopwords, papers):
            protocol = "with-citances" if task == "summarization" else "whole-paper"
            source = Source(task, "test", protocol, job.wildcards.name, job.params.run["signature"])
            rows += source._replace(profile=profile).rows([count])
    COUNTS.write(job.output.counts, rows)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
