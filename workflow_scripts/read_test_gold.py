"""Write the test documents' gold."""

from pathlib import Path

from sumlab.corpora.read import read_test_gold
from sumlab.corpora.store import write_gold, write_repairs
from sumlab.jobs import Job, run


def main(job: Job) -> None:
    corpus = read_test_gold(job.params.settings, job.params.language)
    write_gold(corpus.examples, Path(job.output.annotations).parent)
    write_repairs(corpus.repairs, job.output.repairs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
