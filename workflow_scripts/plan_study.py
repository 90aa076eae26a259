"""Find what the corpus supports."""

import json
from pathlib import Path

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.plan import plan_study
from sumlab.corpora.tables.store import CorpusTables


def main(job: Job) -> None:
    settings = job.params.shard_size, job.params.score_test, job.params.asking_servers
    plan = plan_study(CorpusTables(job.input.documents), *settings)
    Path(job.output.plan).write_text(json.dumps(plan, indent=1))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
