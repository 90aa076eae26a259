"""Turn people's ratings into counts, as a metric's job does."""

import json
from pathlib import Path

from sumlab.core.hashing import digest
from sumlab.core.progress import tell
from sumlab.evaluation.coverage import on_shared_documents
from sumlab.evaluation.protocols import TESTED_WITH
from sumlab.evaluation.shards import run_of
from sumlab.evaluation.sums import collect
from sumlab.judgments.blind_sheets import RATINGS, matched
from sumlab.judgments.filled_sheets import read_ratings
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import first_seeds_summaries
from sumlab.tables.scores import write_counts
from sumlab.workflow.jobs.ratings import ScoreRatingsJob
from sumlab.workflow.running import Outputs, run


def main(job: ScoreRatingsJob, output: Outputs) -> None:
    corpus, by_part = CorpusTables(job.documents), job.predictions
    paths = [path for outputs in by_part.values() for each in outputs for path in each.paths()]
    judgments = read_ratings(job.sheets, job.encoding)
    ratings = matched(judgments, first_seeds_summaries(paths), corpus.documents)
    given = [
        (criterion, *key, sorted(numbers.values()))
        for criterion, rated in ratings.numbers.items()
        for key, numbers in rated.items()
    ]
    signature = f"metric:{RATINGS}#{digest(sorted(given))}"
    of_all_parts = []
    for part, outputs in by_part.items():
        ids = corpus.ids(part)
        sources = [run_of(each, part, job.queries_from_references) for each in outputs]
        tallies = [t for s in sources for t in s.tallies(ratings.counts(s.system, ids, signature))]
        write_counts(output[part], tallies)
        of_all_parts += tallies
    record = ratings.record(on_shared_documents(collect(of_all_parts, {}), TESTED_WITH))
    Path(output.record).write_text(json.dumps(record, indent=1))
    for warning in record["warnings"]:
        tell(f"warning: {warning}")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
