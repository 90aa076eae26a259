"""Count a method's hits under the protocols of its own paper."""

from collections.abc import Iterator
from contextlib import suppress

from sumlab.core.errors import CannotWork
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.inputs import StoredInputs
from sumlab.engine.runner import Runner
from sumlab.statistics.store import COUNTS, Source


def main(job: Job) -> None:
    rows: list[dict[str, object]] = []
    # The system's own predictions carry the note.
    with suppress(CannotWork):
        rows = list(replicated(job))
    COUNTS.write(job.output.counts, rows)


def replicated(job: Job) -> Iterator[dict[str, object]]:
    corpus, runner = CorpusTables(job.input.documents), Runner(job.params.spec)
    ids = corpus.training_sample(job.params.most_documents)
    examples, inputs = corpus.examples(ids), StoredInputs(job.input, corpus, ids)
    for seed in job.params.spec["seeds"]:
        source = Source(*job.params.source)._replace(seed=seed)
        context = runner.context(inputs.for_seed(seed), seed)
        with runner.running("replicating its paper"):
            counts = list(runner.method.replicate(examples, context))
        for protocol, count in counts:
            yield from source._replace(protocol=protocol).rows([count])


if __name__ == "__main__":
    run(main, globals()["snakemake"])
