"""Write the position table and each fold's equations, from their models."""

from collections.abc import Iterator

import pyarrow as pa

from sumlab.core.counts import Row
from sumlab.methods.running.stored import StoredModels
from sumlab.tables.equations import EQUATIONS, POSITIONS
from sumlab.tables.left_out import reason_in
from sumlab.tables.models import load_model
from sumlab.workflow.jobs.methods import EquationsJob
from sumlab.workflow.running import Outputs, run


def main(job: EquationsJob, output: Outputs) -> None:
    for part, models in job.models.items():
        EQUATIONS.write(output[part], [] if reason_in(models.folder) else equations_of(models))
    final = job.models["test"].path(job.models["test"].seeds[0])
    positions = [] if reason_in(final) else pa.table(load_model(final)["positions"])
    POSITIONS.write(output.positions, positions)


def equations_of(models: StoredModels) -> Iterator[Row]:
    for seed, fold in models.seeds_and_folds():
        equations = load_model(models.path(seed, fold))["equations"]
        yield from (row | {"fold": fold} for row in equations)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
