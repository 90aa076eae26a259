"""Join the scores of a study's parts, or of its corpora."""

from sumlab.tables.scores import COMPARISONS, SCORES
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    SCORES.write(job.output.scores, SCORES.read_all(job.input.scores))
    COMPARISONS.write(job.output.comparisons, COMPARISONS.read_all(job.input.comparisons))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
