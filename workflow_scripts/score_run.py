"""Score a folder in the shared task's format against the test gold."""

from pathlib import Path

from sumlab.clscisumm.runs import score_run
from sumlab.core.tallies import SystemRun, Tally
from sumlab.evaluation.protocols import protocol_of
from sumlab.reading.files import read_words
from sumlab.tables.corpus import CorpusTables
from sumlab.tables.predictions import read_given
from sumlab.tables.scores import write_counts
from sumlab.workflow.jobs.scores import ScoreRunJob
from sumlab.workflow.running import Outputs, run

PART_FOR = {"linking": "links", "facets": "links", "summarization": "summaries"}


def main(job: ScoreRunJob, output: Outputs) -> None:
    name, ours = job.name, job.submitted
    folders = Path(job.folder), Path(job.gold_folder)
    papers = CorpusTables(job.documents).ids("test")
    stopwords = read_words(job.stop_list) or None
    fields = [field for part in ours.values() for field in part.system.signature.split("|")]
    signature, tallies = "|".join(dict.fromkeys(fields)) or f"run:{name}", list[Tally]()
    # Our own submissions have their corrected scores from the tables already.
    for profile in ["official"] if ours else ["official", "corrected"]:
        counts = list(score_run(*folders, profile, stopwords, papers))
        for task, part in PART_FOR.items():
            # In the shared task, every run has the citances. Ours may have been given more.
            given = {"queries", *read_given(ours[part].paths() if ours else [])}
            protocol = protocol_of(task, given, queries_from_references=False)
            source = SystemRun(task, "test", protocol, name, signature, profile=profile)
            tallies += source.tallies(count for each, count in counts if each == task)
    write_counts(output.counts, tallies)


if __name__ == "__main__":
    run(main, globals()["snakemake"])
