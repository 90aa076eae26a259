"""Count a batch's hits under the protocols of its method's own paper."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from sumlab.core.documents import Example
from sumlab.core.errors import CannotWork
from sumlab.core.tallies import SystemRun, Tally
from sumlab.methods.running.inputs import StoredInputs
from sumlab.methods.running.runner import Runner
from sumlab.methods.running.system import System
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.scores import write_counts
from sumlab.workflow.jobs.methods import ReplicateJob
from sumlab.workflow.running import Outputs, run


def main(job: ReplicateJob, output: Outputs) -> None:
    corpus, tallies = CorpusTables(job.documents), list[Tally]()
    ids = corpus.training_sample(job.most_documents)
    examples, inputs = corpus.examples(ids), StoredInputs(job.needs, ids)
    for system in job.systems:
        with suppress(CannotWork):  # the system's own predictions carry the note
            tallies += list(replicated(system, examples, inputs))
    write_counts(output.counts, tallies)


def replicated(
    system: System, examples: Sequence[Example], inputs: StoredInputs
) -> Iterator[Tally]:
    runner = Runner(system)
    for seed in system.seeds:
        context = runner.context(inputs.for_seed(seed), seed)
        with runner.running("replicating its paper"):
            counts = list(runner.method.replicate(examples, context))
        for protocol in dict.fromkeys(protocol for protocol, _ in counts):
            source = SystemRun(system.task, "dev", protocol, system.name, system.signature, seed)
            yield from source.tallies(count for name, count in counts if name == protocol)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
