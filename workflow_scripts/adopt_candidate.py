"""Give the chosen candidate's predictions the sweep's name."""

import json
from pathlib import Path

from sumlab.core.jobs import Job, run
from sumlab.core.tables import read_remarks
from sumlab.engine.predictions import LINKS, SUMMARIES


def main(job: Job) -> None:
    family, name = job.wildcards.system.split("/")
    table = SUMMARIES if family == "summarizers" else LINKS
    chosen = json.loads(Path(job.input.choice).read_text())["chosen"]
    shard = job.input.shards[chosen]
    rows, remarks = table.read(shard), read_remarks(shard) | {"signature": job.params.signature}
    table.write(job.output.shard, (row | {"system": name} for row in rows), **remarks)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
