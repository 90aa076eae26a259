"""Find what the corpus supports."""

import json
from pathlib import Path

from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    settings = job.params.shard_size, job.params.score_test, job.params.asking_servers
    plan = plan_study(CorpusTables(job.input.documents), *settings)
    Path(job.output.plan).write_text(json.dumps(plan, indent=1))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
