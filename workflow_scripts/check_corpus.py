"""Look for copies among the documents, and for references that are copied from their text."""

import json
from pathlib import Path

from sumlab.core.jobs import Job, run, tell
from sumlab.corpora.tables.checks import corpus_warnings
from sumlab.corpora.tables.store import CorpusTables


def main(job: Job) -> None:
    others = {name: CorpusTables(path) for name, path in job.params.trained_on.items()}
    found = list(corpus_warnings(CorpusTables(job.input.documents), job.params.score_test, others))
    Path(job.output.warnings).write_text(json.dumps(found, indent=1))
    for warning in found:
        tell(f"warning: {job.params.corpus}: {warning}")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
