"""Join the shards of some systems' outputs, and note each system's protocol."""

from sumlab.evaluation.stored_protocols import protocol_of_stored
from sumlab.tables.parquet import concatenate
from sumlab.workflow.jobs.methods import GatherJob
from sumlab.workflow.running import Outputs, run


def main(job: GatherJob, output: Outputs) -> None:
    protocols = {
        each.system.name: protocol_of_stored(each, job.queries_from_references)
        for each in job.predictions
    }
    paths = [path for each in job.predictions for path in each.paths()]
    concatenate(paths, output.table, protocols=protocols)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
