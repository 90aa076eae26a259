"""From a finished study's tables to a bundle."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from sumlab import __version__
from sumlab.bundle.archive import INDEX, as_lines, write_archive
from sumlab.bundle.paths import HiddenFolders
from sumlab.bundle.setup import FORMAT, MetricEntry, Recounted, Setup, is_by
from sumlab.bundle.texts import reference_rows, summary_row
from sumlab.core.counts import Row
from sumlab.core.documents import Example
from sumlab.evaluation.comparison import matching
from sumlab.evaluation.evaluator import TASK
from sumlab.judgments.blind_sheets import RATINGS
from sumlab.report.results import Results
from sumlab.tables.predictions import SUMMARIES
from sumlab.tables.scores import read_counts
from sumlab.workflow.jobs.report import BundledCorpus

README = Path(__file__).with_name("README.txt")
WITHHELD = """
The texts of {name} may not be passed on, so its references are here as checksums, and its
summaries as sentence numbers or encrypted with the corpus as the key. Get the corpus
({source}), and add --corpus {name}=PATH to the command.
"""


def write_bundle(
    path: Path, study: str, corpora: Sequence[BundledCorpus], inputs: list[Path]
) -> None:
    """`inputs` are the files of this run, as `Results` takes them."""
    index = {"format": FORMAT, "sumlab": __version__, "study": study}
    index["corpora"] = [each.name for each in corpora]
    files = {INDEX: json.dumps(index, indent=1), "README.txt": README.read_text("utf-8")}
    for table in (path.parent / "report/tables").glob("paper-*"):
        files[f"tables/{table.name}"] = table.read_bytes().decode()
    for each in corpora:
        results = Results.read(Path(each.folder), inputs)
        files |= {f"corpora/{each.name}/{n}": text for n, text in _files(each, results).items()}
        if not results.is_shareable:
            source = results.record["corpus"]["citation"] or "from the study's authors"
            files["README.txt"] += WITHHELD.format(name=each.name, source=source)
    write_archive(path, files)


def _files(corpus: BundledCorpus, results: Results) -> dict[str, str]:
    split, shareable = results.split, results.record["corpus"]["shareable"]
    examples = results.corpus.examples(results.corpus.ids(split), split)
    summaries = list(_summaries(results, examples, shareable))
    setup = _setup(corpus, results, {row["system"] for row in summaries})
    # A signature has a path too, where a server calls its model by one.
    hide = HiddenFolders(results.record).hide
    record, setup.dev_scores = hide(results.record), hide(setup.dev_scores)
    counts = (
        row | {"figure": hide(row["figure"])} for row in _other_counts(corpus, results, setup)
    )
    return {
        "study.json": json.dumps(record, indent=1),
        "scoring.json": setup.model_dump_json(indent=1),
        "summaries.jsonl": as_lines(summaries),
        "references.jsonl": as_lines(reference_rows(examples, shareable)),
        "counts.jsonl": as_lines(counts),
        "scores.jsonl": as_lines(map(hide, matching(results.all_scores, split=split))),
        "comparisons.jsonl": as_lines(map(hide, matching(results.tests, split=split))),
    }


def _summaries(results: Results, examples: list[Example], shareable: bool) -> Iterator[Row]:
    by_id = {example.document.id: example for example in examples}
    path = results.path("predictions/summarizers.parquet")
    columns = ("system", "part", "document_id", "seed", "text", "sentences")
    for rows in SUMMARIES.stream(path, *columns) if path else ():
        for row in matching(rows.to_pylist(), part=results.split):
            yield summary_row(row, by_id[row["document_id"]], shareable)


def _setup(corpus: BundledCorpus, results: Results, summarizers: set[str]) -> Setup:
    scores = results.find(task=TASK, split=results.split)
    in_grids = {name for _, members in results.design.grids for name in members}
    objectives = {measures[0].name for measures in results.design.measures.values()}
    on_dev = results.find(split="dev") if results.split == "test" else []
    recounted = [m for m in corpus.metrics if m.reference in get_args(Recounted)]
    return Setup(
        split=results.split,
        scoring=corpus.scoring.with_files_read(),
        with_unreferenced=corpus.with_unreferenced and not results.corpus.has_references,
        metrics=[MetricEntry.model_validate(vars(metric)) for metric in recounted],
        groups=results.corpus.groups,
        formulas=[m.name for m in corpus.metrics if m.has_formula and m not in recounted],
        protocols={r["system"]: r["protocol"] for r in scores if r["system"] in summarizers},
        tests=[list(test) for test in corpus.tests],
        resamples=results.design.resamples,
        dev_scores=[r for r in on_dev if r["system"] in in_grids and r["metric"] in objectives],
        unproven_toplines=results.unproven_toplines,
    )


def _other_counts(corpus: BundledCorpus, results: Results, setup: Setup) -> Iterator[Row]:
    """Those that the bundle's texts do not give again."""
    others = [m.name for m in corpus.metrics if m.reference not in get_args(Recounted)]
    others.append(RATINGS)
    for tally in read_counts([results.folder / results.split / "counts.parquet"]):
        figure = tally.figure
        has_texts = figure.task == TASK and figure.system in setup.protocols
        if has_texts and figure.profile != "official" and not is_by(figure.signature, others):
            continue
        if not is_by(figure.signature, setup.formulas):
            yield tally._asdict() | {"figure": figure._asdict(), "counts": tally.counts.tolist()}
