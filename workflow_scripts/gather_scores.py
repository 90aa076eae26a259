"""Join the scores of a study's parts, or of its corpora."""

from sumlab.tables.scores import COMPARISONS, SCORES
from sumlab.workflow.jobs.scores import GatherScoresJob
from sumlab.workflow.running import Outputs, run


def main(job: GatherScoresJob, output: Outputs) -> None:
    SCORES.write(output.scores, SCORES.read_all(job.scores))
    COMPARISONS.write(output.comparisons, COMPARISONS.read_all(job.comparisons))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
