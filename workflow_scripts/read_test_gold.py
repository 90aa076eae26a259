"""Write CL-SciSumm's test gold."""

from pathlib import Path

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.read import read_test_gold
from sumlab.corpora.tables.store import write_test_gold


def main(job: Job) -> None:
    corpus = read_test_gold(job.params.settings)
    write_test_gold(corpus.examples, corpus.repairs, Path(job.output.test_references).parent)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
