"""Choose among all seeds' equations, for each fold."""

from sumlab.core.errors import CannotWork
from sumlab.core.jobs import Job, run
from sumlab.corpora.tables.store import CorpusTables
from sumlab.engine.credits import sampled_credits
from sumlab.position.choice import choose_equations
from sumlab.position.folds import equation_folds
from sumlab.position.store import CANDIDATES, EQUATIONS


def main(job: Job) -> None:
    corpus, settings = CorpusTables(job.input.documents), job.params.position
    credits = sampled_credits(corpus, job.input.toplines, job.params.most_documents)
    folds = list(equation_folds(corpus, credits, job.wildcards.part, settings["protocol"]))
    candidates, rows = CANDIDATES.read_all(job.input.candidates), []
    try:
        for fold in folds:
            formulas = [row["formula"] for row in candidates if row["fold"] == fold.number]
            rows += choose_equations(formulas, fold, settings["target"], settings["formulas"])
    except CannotWork as reason:
        EQUATIONS.write(job.output.equations, [], left_out=str(reason))
    else:
        EQUATIONS.write(job.output.equations, rows)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
