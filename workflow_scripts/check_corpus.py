"""Say which copies the models leave out, and warn of what else would flatter the scores."""

import json
from pathlib import Path

from sumlab.core.progress import tell
from sumlab.corpora.preparing.checks import copies_left_out, corpus_warnings
from sumlab.tables.corpus import CorpusTables
from sumlab.workflow.jobs.corpus import CheckJob
from sumlab.workflow.running import Outputs, run


def main(job: CheckJob, output: Outputs) -> None:
    others = {name: CorpusTables(path) for name, path in job.trained_on.items()}
    corpus, most = CorpusTables(job.documents), job.most_of_train
    found = list(copies_left_out(corpus, job.is_cross_validated, most)) if job.trains_models else []
    found += corpus_warnings(corpus, job.score_test, others, most)
    Path(output.warnings).write_text(json.dumps(found, indent=1))
    for warning in found:
        tell(f"warning: {job.corpus_name}: {warning}")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
