"""Join the toplines, and export each sentence's oracle label."""

from sumlab.core.jobs import Job, run
from sumlab.core.tables import concatenate
from sumlab.topline.store import LABELS, TOPLINES


def main(job: Job) -> None:
    concatenate(job.input.shards, job.output.toplines)
    LABELS.write(
        job.output.labels,
        (
            row | {"position": position, "label": position in row["optima"][0], "credit": credit}
            for row in TOPLINES.read(job.output.toplines)
            for position, credit in enumerate(row["credit"])
        ),
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
