"""Run a system over one shard of documents."""

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predictions import write_outputs
from sumlab.engine.runner import need_paths, predict_shard


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    spec = job.params.spec
    outputs = predict_shard(spec, need_paths(job.input), corpus, ids, job.input.get("models"))
    write_outputs(job.output.shard, spec["family"], spec["name"], part, outputs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
