"""Draw documents, and write a blind sheet of their summaries with its key."""

from pathlib import Path

from sumlab.core.errors import InputError
from sumlab.core.progress import tell
from sumlab.judgments.blind_sheets import drawn, write_sheet
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import first_seeds_summaries
from sumlab.workflow.running import Job, run


def main(job: Job) -> None:
    corpus, seed, folder = (
        CorpusTables(job.input.documents),
        job.params.seed,
        Path(job.output.folder),
    )
    listing, part = corpus.listing(), job.params.part
    ids = listing.dev if part == "dev" else listing.test or listing.unlabelled
    chosen = drawn(ids, job.params.rating["documents"], seed)
    summaries = first_seeds_summaries(
        [p for each in job.params.outputs for p in each.paths()], chosen
    )
    if not summaries:
        raise InputError("there is no summary to rate")
    folder.mkdir(parents=True)
    criteria, scale = job.params.rating["criteria"], job.params.rating["scale"]
    write_sheet(folder, corpus.documents(chosen), summaries, criteria, scale, seed)
    tell(f"Give each rater a copy of {folder}/sheet.csv, and keep key.csv from them.")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
