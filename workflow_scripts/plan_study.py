"""Find what the corpus supports."""

import json
from pathlib import Path

from sumlab.corpora.preparing.capabilities import plan_study
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.jobs.corpus import PlanJob
from sumlab.workflow.running import Outputs, run


def main(job: PlanJob, output: Outputs) -> None:
    settings = job.shard_size, job.score_test, job.asking_servers, job.most_of_train
    plan = plan_study(CorpusTables(job.documents), *settings)
    Path(output.plan).write_text(json.dumps(plan, indent=1))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
