"""Write every corpus table but the test gold."""

from pathlib import Path

from sumlab.corpora.read import read_corpus
from sumlab.corpora.store import write_corpus
from sumlab.jobs import Job, run, tell


def main(job: Job) -> None:
    corpus = read_corpus(job.params.settings, job.params.language)
    write_corpus(corpus, Path(job.output.documents).parent)
    actions = [repair.action for repair in set(corpus.repairs.rows)]
    tell(
        f"Read {len(corpus.examples)} documents; {actions.count('repaired')} repairs and "
        f"{actions.count('dropped')} dropped records are in {job.output.repairs}"
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
