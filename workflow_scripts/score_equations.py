"""Each named equation's error on the documents that it was not learned from."""

from collections.abc import Iterator
from itertools import product

from sumlab.core.folds import FINAL
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.leftout import reason_in
from sumlab.position.errors import error_counts
from sumlab.position.store import EQUATIONS
from sumlab.statistics.store import COUNTS, Source
from sumlab.topline.store import read_credits


def main(job: Job) -> None:
    folds = CorpusTables(job.input.documents).folds()
    equations = EQUATIONS.read_all(job.input.equations)
    named = [equation for equation in equations if not equation["name"].startswith("candidate-")]

    def rows() -> Iterator[dict[str, object]]:
        for shard in job.input.toplines:
            for (document, credit), equation in product(read_credits([shard]).items(), named):
                if folds.get(document, FINAL) == equation["fold"]:
                    name, part = equation["name"], job.wildcards.part
                    source = Source("position", part, job.params.protocol, name, f"equation:{name}")
                    yield from source.rows(error_counts(equation, document, credit))

    reason = reason_in(job.input.equations[0])
    COUNTS.write(
        job.output.counts, rows(), notes={reason: ["position equations"]} if reason else {}
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
