"""Write the corpus tables."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from sumlab.core.documents import Example
from sumlab.core.errors import InputError
from sumlab.core.plugins import file_reads
from sumlab.core.plugins.registry import plugin_class
from sumlab.core.plugins.users_code import running
from sumlab.core.progress import tell
from sumlab.corpora.preparing.checks import moved_documents
from sumlab.corpora.preparing.read import read_corpus
from sumlab.tables.corpus import CorpusTables, write_corpus
from sumlab.tables.parquet import open_table
from sumlab.text.english_only import check_is_english
from sumlab.workflow.jobs.corpus import ReadJob
from sumlab.workflow.running import Outputs, run


def main(job: ReadJob, output: Outputs, threads: int) -> None:
    reader = plugin_class("corpora", job.settings["format"])()
    folder = Path(output.documents).parent
    file_reads.note_plugin({}, filter(None, [job.settings["path"]]))
    with running("reading", job.settings["format"]):
        corpus = read_corpus(reader, job.settings, job.language, threads, folder)
    if job.settings.get("assumes_english"):
        check_is_english(job.settings["path"] or "the corpus", sampled_texts(corpus.examples))
    write_corpus(corpus, folder, job.validation, bool(output.get("test_references")))
    earlier = (scored_in(folder.parent / part / "counts.parquet") for part in ("test", "dev"))
    if warning := moved_documents(CorpusTables(output.documents), *earlier):
        tell(f"warning: {warning}")
    actions = [repair.action for repair in set(corpus.repairs.rows)]
    tell(
        f"Read {len(corpus.examples)} documents; {actions.count('repaired')} repairs and "
        f"{actions.count('dropped')} dropped records are in {output.repairs}"
    )


def sampled_texts(examples: Sequence[Example], most: int = 1000) -> Iterator[str]:
    """Every reference, as each is scored, and some of the documents."""
    step = len(examples) // most + 1
    for number, example in enumerate(examples):
        yield from example.summaries()
        if number % step == 0:
            yield " ".join(example.document.sentences)


def scored_in(counts: Path) -> set[str]:
    """An earlier run's documents. Its counts are there until the new ones replace them."""
    with suppress(InputError):
        groups = (
            rows["document_id"] for rows in open_table(counts).iter_batches(columns=["document_id"])
        )
        return {name for ids in groups for name in ids.unique().to_pylist()}
    return set()


if __name__ == "__main__":
    snakemake = globals()["snakemake"]
    run(partial(main, threads=snakemake.threads), snakemake)
