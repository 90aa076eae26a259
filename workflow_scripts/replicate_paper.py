"""Count a method's hits under the protocols of its own paper."""

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.runner import build_method, contexts, need_paths
from sumlab.statistics.store import COUNTS, Source


def main(job: Job) -> None:
    corpus, spec = CorpusTables(job.input.documents), job.params.spec
    method, examples = build_method(spec), corpus.examples(corpus.ids("dev"))
    rows: list[dict[str, object]] = []
    for context in contexts(spec, need_paths(job.input), corpus, corpus.ids("dev")):
        source = Source(*job.params.source)._replace(seed=context.seed)
        for protocol, count in method.replicate(examples, context):
            rows += source._replace(protocol=protocol).rows([count])
    COUNTS.write(job.output.counts, rows)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
