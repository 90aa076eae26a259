"""The memory that scores and tests take for 300,000 documents and 30 systems, on random counts."""

import resource
import time
from collections.abc import Iterator

import numpy as np

from sumlab.core.counts import Measure
from sumlab.core.tallies import SystemRun, Tally
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import TASK, compare
from sumlab.evaluation.rows import document_columns
from sumlab.evaluation.sums import collect

DOCUMENTS, SYSTEMS, SHARD = 300_000, 30, 5000
# As many as ROUGE, the length and the rouge-score profile give.
FIGURES = {f"rouge{k}": "mean" for k in range(4)} | {f"other{k}": "ratio" for k in range(10)}


def tallies() -> Iterator[Tally]:
    rng, items = np.random.default_rng(0), ("",) * SHARD
    for start in range(0, DOCUMENTS, SHARD):
        ids = tuple(f"document-{number}" for number in range(start, start + SHARD))
        for system in range(SYSTEMS):
            source = SystemRun(TASK, "test", "document", str(system))
            for measure, aggregation in FIGURES.items():
                figure = source.figure(measure, aggregation, "human", "")
                yield Tally(figure, 1, ids, items, rng.random((SHARD, 3)))


if __name__ == "__main__":
    collected = collect(tallies(), {})
    columns = sum(1 for _ in document_columns(collected))
    measures = [Measure(f"rouge{k}_f1", "", tested=k == 0) for k in range(4)]
    found = compare(collected, Design({TASK: measures}, {TASK: ["0"]}, resamples=100))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{columns} columns, {len(found.tests)} tests: {peak} MB, {time.process_time():.0f} CPU s"
    )
