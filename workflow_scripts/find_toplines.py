"""Find the toplines of one shard."""

from dataclasses import asdict

from sumlab.core.documents import Summary
from sumlab.core.jobs import Job, progress, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.predictions import write_outputs
from sumlab.text.tokens import Tokenizer
from sumlab.text.wordlists import read_word_lists
from sumlab.topline.exact import ToplineFinder
from sumlab.topline.store import TOPLINES


def main(job: Job) -> None:
    corpus, part = CorpusTables(job.input.documents), job.wildcards.part
    ids = corpus.shard(part, int(job.wildcards.shard), job.params.size)
    finder = ToplineFinder(
        **job.params.budget,
        **job.params.topline,
        tokenizer=Tokenizer(**job.params.tokens, **read_word_lists(job.input)),
        references=job.params.references,
    )
    found = [
        (example.document, finder.find(example.document.sentences, example.summaries()))
        for example in progress(corpus.examples(ids, part), "toplines")
        if example.summaries()
    ]
    shared = {"part": part, "signature": finder.signature}
    TOPLINES.write(
        job.output.toplines,
        (
            asdict(t) | shared | {"document_id": d.id, "credit": t.credit(len(d.sentences))}
            for d, t in found
        ),
    )
    for path, name, sets in (
        (job.output.exact, "topline", [(d, t.optima[0]) for d, t in found]),
        (job.output.greedy, "topline-greedy", [(d, t.greedy) for d, t in found]),
    ):
        outputs = [(d, 0, Summary(d.text(chosen), tuple(chosen))) for d, chosen in sets]
        signature = f"system:{name}|topline:{finder.goal}"
        write_outputs(path, "summarizers", name, part, outputs, signature=signature)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
