"""Join the toplines, and export each sentence's oracle label."""

from sumlab.tables.parquet import concatenate
from sumlab.tables.toplines import LABELS, TOPLINES
from sumlab.workflow.jobs.toplines import GatherToplinesJob
from sumlab.workflow.running import Outputs, run


def main(job: GatherToplinesJob, output: Outputs) -> None:
    shards = job.toplines.paths()
    concatenate(shards, output.toplines)
    with LABELS.appending(output.labels) as labels:
        for row in (row for shard in shards for row in TOPLINES.read(shard)):
            positions = range(len(row["credit"]))
            labels.add_columns(
                part=[row["part"]] * len(positions),
                document_id=[row["document_id"]] * len(positions),
                position=positions,
                label=[position in row["optima"][0] for position in positions],
                credit=row["credit"],
            )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
