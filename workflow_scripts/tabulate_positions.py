"""Write the position table."""

import pyarrow as pa

from sumlab.core.jobs import Job, run
from sumlab.position.store import POSITIONS
from sumlab.position.table import position_table
from sumlab.topline.store import read_credits


def main(job: Job) -> None:
    credits = list(read_credits(job.input.toplines).values())
    POSITIONS.write(job.output.table, pa.table(position_table(credits)))


if __name__ == "__main__":
    run(main, globals()["snakemake"])
