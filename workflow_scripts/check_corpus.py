"""Say which copies the models leave out, and warn of what else would flatter the scores."""

import json
from pathlib import Path

from sumlab.core.progress import tell
from sumlab.corpora.preparing.checks import copies_left_out, corpus_warnings
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    others = {name: CorpusTables(path) for name, path in job.params.trained_on.items()}
    corpus = CorpusTables(job.input.documents)
    found = list(copies_left_out(corpus, bool(job.input.folds))) if job.input.copies else []
    found += corpus_warnings(corpus, job.params.score_test, others)
    Path(job.output.warnings).write_text(json.dumps(found, indent=1))
    for warning in found:
        tell(f"warning: {job.params.corpus}: {warning}")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
