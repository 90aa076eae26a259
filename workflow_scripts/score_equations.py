"""Each named equation's error on the documents that it was not learned from."""

from sumlab.core.folds import FINAL
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.leftout import reason_in
from sumlab.position.errors import error_counts
from sumlab.position.store import EQUATIONS
from sumlab.statistics.store import COUNTS, Source
from sumlab.topline.store import read_credits


def main(job: Job) -> None:
    folds, credits = CorpusTables(job.input.documents).folds(), read_credits(job.input.toplines)
    rows: list[dict[str, object]] = []
    for equation in EQUATIONS.read_all(job.input.equations):
        name = equation["name"]
        source = Source(
            "position", job.wildcards.part, job.params.protocol, name, f"equation:{name}"
        )
        for document, credit in credits.items():
            if folds.get(document, FINAL) == equation["fold"] and not name.startswith("candidate-"):
                rows += source.rows(error_counts(equation, document, credit))
    reason = reason_in(job.input.equations[0])
    COUNTS.write(job.output.counts, rows, notes={reason: ["position equations"]} if reason else {})


if __name__ == "__main__":
    run(main, globals()["snakemake"])
