"""Pick a sweep's best candidate."""

import json
from pathlib import Path

from sumlab.core.tallies import Tally
from sumlab.evaluation.shards import Shard, evaluator_of
from sumlab.evaluation.sweeps import choose_candidate
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.jobs.scores import ChooseJob
from sumlab.workflow.running import Outputs, run


def main(job: ChooseJob, output: Outputs) -> None:
    corpus, part = CorpusTables(job.documents), job.part
    evaluator = evaluator_of(job.metrics, job.scoring, job.with_unreferenced, corpus)
    validation = {name for name in corpus.ids("dev") if corpus.split(name) == "validation"}
    tallies: list[list[Tally]] = [[] for _ in job.candidates]
    for shard_id, outputs in zip(job.shards, job.predictions, strict=True):
        ids = corpus.shard(*shard_id)
        ids = [name for name in ids if name in validation or not validation]
        shard = Shard(part, corpus.to_score(ids, part), job.queries_from_references)
        for own, stored in zip(tallies, outputs, strict=True):
            own += shard.count(stored, evaluator)
    choice = choose_candidate([*map(evaluator.collect, tallies)], job.objective)
    choice["on"] = "validation split" if validation else "cross-validation"
    if all(value is None for value in choice["values"]):
        choice["on"] = "default"
    choice["candidates"] = job.candidates
    Path(output.choice).write_text(json.dumps(choice, indent=1))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
