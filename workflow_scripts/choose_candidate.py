"""Pick a sweep's best candidate."""

import json
from pathlib import Path

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.sweeps import choose_candidate
from sumlab.statistics.store import Source


def main(job: Job) -> None:
    corpus, source = CorpusTables(job.input.documents), Source(*job.params.source)
    shards = list(job.input.shards)
    each = len(shards) // len(job.params.candidates)
    by_candidate = [shards[start : start + each] for start in range(0, len(shards), each)]
    choice = choose_candidate(
        corpus, source, by_candidate, job.params.size, job.params.rouge, job.input.stop_list
    )
    Path(job.output.choice).write_text(
        json.dumps(choice | {"candidates": job.params.candidates}, indent=1)
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
