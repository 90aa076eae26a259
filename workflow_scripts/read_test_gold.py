"""Write test gold that lies apart from the rest of its corpus."""

from pathlib import Path

from sumlab.core.plugins.registry import plugin_class
from sumlab.corpora.preparing.read import read_test_gold
from sumlab.tables.corpus import write_test_gold
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    reader = plugin_class("corpora", job.params.settings["format"])()
    corpus = read_test_gold(reader, job.params.settings)
    write_test_gold(corpus.examples, corpus.repairs, Path(job.output.test_references).parent)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
