"""Write test gold that lies apart from the rest of its corpus."""

from pathlib import Path

from sumlab.core.plugins.registry import plugin_class
from sumlab.corpora.preparing.read import read_test_gold
from sumlab.tables.corpus import write_test_gold
from sumlab.workflow.jobs.corpus import ReadJob
from sumlab.workflow.running import Outputs, run


def main(job: ReadJob, output: Outputs) -> None:
    reader = plugin_class("corpora", job.settings["format"])()
    corpus = read_test_gold(reader, job.settings)
    write_test_gold(corpus, Path(output.test_references).parent)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
