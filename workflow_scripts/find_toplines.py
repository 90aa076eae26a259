"""Find the toplines of one shard."""

from dataclasses import asdict

from sumlab.core.documents import Summary
from sumlab.core.progress import progress
from sumlab.core.system_ids import SystemId
from sumlab.methods.topline.exact import ToplineFinder
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import write_outputs
from sumlab.tables.toplines import TOPLINES
from sumlab.workflow.jobs.toplines import ToplinesJob
from sumlab.workflow.optional_imports import load_numba_without_scipy
from sumlab.workflow.running import Outputs, run


def main(job: ToplinesJob, output: Outputs) -> None:
    load_numba_without_scipy()
    corpus, part = CorpusTables(job.documents), job.shard.part
    ids = corpus.shard(*job.shard)
    finder = ToplineFinder(
        **job.budget._asdict(),
        **job.search,
        tokenizer=job.scoring.build_tokenizer(),
        references=job.scoring.references,
    )
    found = [
        (example.document, finder.find(example.document.sentences, example.summaries()))
        for example in progress(corpus.examples(ids, part), "toplines")
        if example.summaries()
    ]
    shared = {"part": part, "signature": finder.signature}
    TOPLINES.write(
        f"{output.folder}/exact.parquet",
        (
            asdict(t) | shared | {"document_id": d.id, "credit": t.credit(len(d.sentences))}
            for d, t in found
        ),
    )
    for name, sets in (
        ("topline", [(d, t.optima[0]) for d, t in found]),
        ("topline-greedy", [(d, t.greedy) for d, t in found]),
    ):
        outputs = [(d, 0, Summary(d.text(chosen), tuple(chosen))) for d, chosen in sets]
        path = f"{output.folder}/{name}.parquet"
        write_outputs(path, SystemId("summarizers", name), part, outputs)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
