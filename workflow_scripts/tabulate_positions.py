"""Write the position table."""

import pyarrow as pa

from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.credits import sampled_credits
from sumlab.position.store import POSITIONS
from sumlab.position.table import position_table


def main(job: Job) -> None:
    corpus = CorpusTables(job.input.documents)
    credits = list(sampled_credits(corpus, job.input.toplines, job.params.most_documents).values())
    POSITIONS.write(job.output.table, pa.table(position_table(credits)))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
