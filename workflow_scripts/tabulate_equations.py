"""Write the position table and each fold's equations, from their models."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import pyarrow as pa

from sumlab.core.counts import Row
from sumlab.tables.equations import EQUATIONS, POSITIONS
from sumlab.tables.left_out import reason_in
from sumlab.tables.models import load_model
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    for part, models in job.params.models.items():
        is_left_out = any(map(reason_in, job.input[part]))
        EQUATIONS.write(job.output[part], [] if is_left_out else equations_of(models))
    (final,) = job.params.models["test"]
    positions = [] if reason_in(final) else pa.table(load_model(Path(final))["positions"])
    POSITIONS.write(job.output.positions, positions)


def equations_of(models: Mapping[str, Sequence[int]]) -> Iterator[Row]:
    for folder, (_, fold) in models.items():
        yield from (row | {"fold": fold} for row in load_model(Path(folder))["equations"])


if __name__ == "__main__":
    run(main, globals()["snakemake"])
