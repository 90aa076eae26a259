"""Unpack or clone a corpus."""

from pathlib import Path

from sumlab.core.plugins.registry import plugin_class
from sumlab.corpora.preparing.fetch import ARCHIVE_STAMP, fetch
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    download = plugin_class("corpora", job.params.format)().declare().download
    fetch(download, Path(job.output.corpus), Path(job.input.archive) if job.input.archive else None)
    Path(job.output.corpus, ARCHIVE_STAMP).write_text(job.params.archive)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
