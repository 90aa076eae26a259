"""Draw documents, and write a blind sheet of their summaries with its key."""

from pathlib import Path

from sumlab.core.errors import InputError
from sumlab.core.progress import tell
from sumlab.judgments.blind_sheets import drawn, write_sheet
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import first_seeds_summaries
from sumlab.workflow.jobs.ratings import RatingSheetJob
from sumlab.workflow.running import Outputs, run


def main(job: RatingSheetJob, output: Outputs) -> None:
    corpus, folder = CorpusTables(job.documents), Path(output.folder)
    listing = corpus.listing()
    ids = listing.dev if job.part == "dev" else listing.test or listing.unlabelled
    chosen = drawn(ids, job.most_documents, job.seed)
    summaries = first_seeds_summaries([p for each in job.predictions for p in each.paths()], chosen)
    if not summaries:
        raise InputError("there is no summary to rate")
    folder.mkdir(parents=True)
    write_sheet(folder, corpus.documents(chosen), summaries, job.criteria, job.scale, job.seed)
    tell(f"Give each rater a copy of {folder}/sheet.csv, and keep key.csv from them.")


if __name__ == "__main__":
    run(main, globals()["snakemake"])
