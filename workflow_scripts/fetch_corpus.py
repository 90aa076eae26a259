"""Unpack or clone a corpus."""

from pathlib import Path

from sumlab.core.plugins.registry import plugin_class
from sumlab.corpora.preparing.fetch import ARCHIVE_STAMP, fetch
from sumlab.workflow.jobs.corpus import FetchJob
from sumlab.workflow.running import Outputs, run


def main(job: FetchJob, output: Outputs) -> None:
    download = plugin_class("corpora", job.format)().declare().download
    fetch(download, Path(output.corpus), Path(job.archive) if job.archive else None)
    Path(output.corpus, ARCHIVE_STAMP).write_text(job.archive_state)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
