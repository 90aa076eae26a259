"""One seed of symbolic regression, for each fold."""

from sumlab.core.jobs import Job, progress, run
from sumlab.core.streams import stream_seed
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.credits import sampled_credits
from sumlab.position.folds import equation_folds
from sumlab.position.regression import evolve
from sumlab.position.store import CANDIDATES
from sumlab.position.table import regression_points


def main(job: Job) -> None:
    corpus, settings = CorpusTables(job.input.documents), job.params.position
    credits = sampled_credits(corpus, job.input.toplines, job.params.most_documents)
    folds = list(equation_folds(corpus, credits, job.wildcards.part, settings["protocol"]))
    seed = stream_seed(job.wildcards.seed, "equations")
    rows = []
    for fold in progress(folds, "equations: folds"):
        points = regression_points(fold.training, settings["target"])
        formulas = evolve(points, seed, settings["population"], settings["generations"])
        rows += [{"fold": fold.number, "formula": formula} for formula in formulas]
    CANDIDATES.write(job.output.candidates, rows)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
