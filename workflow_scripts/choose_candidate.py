"""Pick a sweep's best candidate."""

import json
from pathlib import Path
from typing import Any

from sumlab.core.counts import Measure
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.evaluation.shards import Scorer, formulas_of, scoring_from
from sumlab.evaluation.sweeps import choose_candidate
from sumlab.statistics.store import Source


def main(job: Job) -> None:
    corpus, source = CorpusTables(job.input.documents), Source(*job.params.source)
    scoring = scoring_from(job.params.scoring, job.input)
    scorer = Scorer(job.params.metrics, scoring, job.params.queries_from_references)
    validation = {name for name in corpus.ids("dev") if corpus.split(name) == "validation"}
    candidates = job.params.candidates
    shard_count = len(job.input.shards) // len(candidates)
    counts: list[list[Any]] = [[] for _ in candidates]
    for number in range(shard_count):
        ids = corpus.shard(source.split, number, job.params.size)
        examples = corpus.examples([name for name in ids if name in validation or not validation])
        for tables, shard in zip(counts, job.input.shards[number::shard_count], strict=True):
            tables.append(scorer.count(source, examples, shard))
    objective = Measure(*job.params.objective)
    choice = choose_candidate(counts, objective, formulas_of(job.params.metrics))
    choice["on"] = "validation split" if validation else "cross-validation"
    Path(job.output.choice).write_text(json.dumps(choice | {"candidates": candidates}, indent=1))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
