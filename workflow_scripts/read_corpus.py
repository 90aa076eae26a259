"""Write the corpus tables."""

from pathlib import Path

from sumlab.core import reads
from sumlab.core.jobs import Job, run, tell
from sumlab.corpora.tables.read import read_corpus
from sumlab.corpora.tables.store import write_corpus
from sumlab.engine.registry import plugin_class
from sumlab.engine.userscode import running


def main(job: Job) -> None:
    reader = plugin_class("corpora", job.params.settings["format"])()
    folder = Path(job.output.documents).parent
    reads.note_plugin({}, filter(None, [job.params.settings["path"]]))
    with running("reading", job.params.settings["format"]):
        corpus = read_corpus(reader, job.params.settings, job.params.language, job.threads, folder)
    write_corpus(corpus, folder, job.params.validation, bool(job.output.get("test_references")))
    actions = [repair.action for repair in set(corpus.repairs.rows)]
    tell(
        f"Read {len(corpus.examples)} documents; {actions.count('repaired')} repairs and "
        f"{actions.count('dropped')} dropped records are in {job.output.repairs}"
    )


if __name__ == "__main__":
    run(main, globals()["snakemake"])
