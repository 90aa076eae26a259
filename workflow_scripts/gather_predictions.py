"""Join the shards of some systems' outputs, and note each system's protocol."""

from sumlab.evaluation.stored_protocols import protocol_of_stored
from sumlab.tables.parquet import concatenate
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    outputs, from_references = job.params.outputs, job.params.queries_from_references
    protocols = {each.system.name: protocol_of_stored(each, from_references) for each in outputs}
    paths = [path for each in outputs for path in each.paths()]
    concatenate(paths, job.output.table, protocols=protocols)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
