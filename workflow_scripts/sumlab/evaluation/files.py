"""Files of summaries and of references, read as a study reads them, and compared."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sumlab.core.documents import Example, Listing, are_row_numbers, groups_of
from sumlab.core.errors import InputError, warn
from sumlab.core.notices import Notice, warnings_by_kind
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.copies import copy_notices
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import TASK, Evaluator, compare
from sumlab.evaluation.gold import Gold, read_gold
from sumlab.evaluation.metric_specs import with_precision_and_recall
from sumlab.evaluation.stored_protocols import read_protocols
from sumlab.metrics import Scoring
from sumlab.reading.columns import Columns, UnknownColumn
from sumlab.reading.outputs import FIELDS, OutputsFile, has_columns
from sumlab.reading.record_reader import RecordReader
from sumlab.tables.parquet import table_name
from sumlab.tables.predictions import SUMMARIES
from sumlab.text.sentence_marks import in_lines, note_markers


class Runs(NamedTuple):
    """One system's summaries."""

    by_seed: dict[int, dict[str, str]]  # and then by id
    protocol: str = "document"


def compare_files(
    evaluator: Evaluator, systems: Sequence[Path], gold: Sequence[Path], reader: RecordReader
) -> Comparison:
    """The first system of each protocol is its baseline."""
    examples, summaries = read_files(evaluator, systems, gold, reader)
    declared = [measure for spec in evaluator.specs for measure in spec.declaration.measures]
    measures = [each for measure in declared for each in with_precision_and_recall(measure)]
    tallies = (
        tally
        for name, runs in summaries.items()
        for seed, texts in runs.by_seed.items()
        for tally in evaluator.count(
            SystemRun(TASK, "test", runs.protocol, name, "", seed), texts, examples
        )
    )
    sums = evaluator.collect(tallies, groups_of(example.document for example in examples))
    for warning in warnings_by_kind(
        [*_doubts_about(summaries, examples), *evaluator.notices]
    ).values():
        warn(warning)
    baselines = {runs.protocol: name for name, runs in reversed(summaries.items())}
    return compare(sums, Design({TASK: measures}, {TASK: [*baselines.values()]}))


def read_files(
    evaluator: Evaluator, systems: Sequence[Path], gold: Sequence[Path], reader: RecordReader
) -> tuple[list[Example], dict[str, Runs]]:
    """The examples that are scored, and each system's summaries."""
    scoring = evaluator.scoring
    needs_source = [spec.name for spec in evaluator.specs if spec.declaration.needs_source]
    files = _outputs_files(systems, reader.columns, reader.encoding)
    reader = replace(
        reader,
        columns={field: name for field, name in reader.columns.items() if field != "output"},
        language=scoring.language,
        sentence_breaks=scoring.sentence_breaks,
        is_gold=not (scoring.with_unreferenced and needs_source),
        splits_text=bool(needs_source),
    )
    corpus = _read_gold(gold, reader, any("id" in file.columns for file in files))
    listing = _documents_to_score(corpus, files)
    wanted = set(listing.test)
    examples = [example for example in corpus.examples if example.document.id in wanted]
    if needs_source and not all(any(example.document.sentences) for example in examples):
        raise InputError(f"{gold[0]}: has no documents, which the metric {needs_source[0]} needs")
    scoring.tokenizer.check_language(gold[0], (r.text for e in examples for r in e.references))
    summaries: dict[str, Runs] = {}
    for file, file_name in zip(files, _names(systems), strict=True):
        for name, runs in _read_systems(file, file_name, listing, scoring).items():
            if summaries.setdefault(name, runs) is not runs:
                raise InputError(f"{file.path}: a second system is named '{name}'")
    return examples, summaries


def _doubts_about(summaries: Mapping[str, Runs], examples: Sequence[Example]) -> Iterator[Notice]:
    for name, runs in summaries.items():
        for texts in runs.by_seed.values():
            yield from copy_notices(name, texts, examples)
            yield Notice("are empty", name, sum(not t.strip() for t in texts.values()), len(texts))


def _outputs_files(
    paths: Sequence[Path], columns: Columns, encoding: str | None
) -> list[OutputsFile]:
    """A column of ids is for those tables that have it, and one of outputs is for all tables."""
    named = {field: name for field, name in columns.items() if field in FIELDS}
    files = []
    for path in paths:
        file = OutputsFile(
            path, named if has_columns(path) and not _is_a_studys(path) else {}, encoding
        )
        if "id" in file.columns and not file.has_column("id"):
            file = replace(file, columns={key: named[key] for key in named.keys() - {"id"}})
        files.append(file)
    if "output" in named and not any("output" in file.columns for file in files):
        raise InputError(f"{paths[0]}: has no columns, so one for 'output' cannot apply")
    return files


def _read_gold(paths: Sequence[Path], reader: RecordReader, is_id_used: bool) -> Gold:
    """The gold may lack a column of ids that was named for a system's table."""
    try:
        return read_gold(paths, reader)
    except UnknownColumn as error:
        if error.field != "id" or not is_id_used:
            raise
    columns = {field: name for field, name in reader.columns.items() if field != "id"}
    return read_gold(paths, replace(reader, columns=columns))


def _documents_to_score(corpus: Gold, files: Sequence[OutputsFile]) -> Listing:
    """The test split. Without one, all; or those that a study holds out, if a system has those."""
    splits = {example.document.id: example.split for example in corpus.examples}
    labelled = [e.document.id for e in corpus.examples if e.references] or list(splits)

    def listing(test: list[str]) -> Listing:
        return Listing((), test, (), list(splits.keys() - set(test)), are_row_numbers(splits))

    held_out = listing([name for name in labelled if splits[name] == "test"])
    everything = listing(labelled)
    if not held_out.test:
        return everything
    if corpus.has_test_split or any(_is_a_studys(file.path) for file in files):
        return held_out
    for candidate in (everything, held_out):
        with suppress(InputError):
            files[0].summaries(candidate)
            return candidate
    return everything


def _is_a_studys(path: Path) -> bool:
    return path.suffix == ".parquet" and table_name(path) == SUMMARIES.name


def _read_systems(
    file: OutputsFile, name: str, listing: Listing, scoring: Scoring
) -> Mapping[str, Runs]:
    if _is_a_studys(file.path):
        return _read_predictions(file.path, listing.test)
    texts = file.summaries(listing)
    scoring.tokenizer.check_language(file.path, texts.values())
    note_markers(str(file.path), texts.values())
    cut = {
        key: in_lines(texts[key], scoring.language, scoring.sentence_breaks) for key in listing.test
    }
    return {name: Runs({0: cut})}


def _read_predictions(path: Path, ids: Sequence[str]) -> dict[str, Runs]:
    """A study's own table has several systems, with their sentences in lines already."""
    protocols = read_protocols(path)
    found: dict[str, Runs] = {}
    for row in SUMMARIES.read(path, ids):
        if row["system"] not in protocols:
            raise InputError(
                f"{path}: does not say what '{row['system']}' was given, and so what it may be "
                "ranked with; name predictions/summarizers.parquet in its study's folder"
            )
        runs = found.setdefault(row["system"], Runs({}, protocols[row["system"]]))
        runs.by_seed.setdefault(row["seed"], {})[row["document_id"]] = row["text"]
    for texts in [texts for runs in found.values() for texts in runs.by_seed.values()] or [{}]:
        if missing := [name for name in ids if name not in texts]:
            raise InputError(f"{path}: the id '{missing[0]}' has no summary")
    return found


def _names(systems: Sequence[Path]) -> list[str]:
    """By file name, or by path where two files share a name."""
    for names in ([path.name for path in systems], [str(path) for path in systems]):
        if len(set(names)) == len(names):
            return names
    raise InputError("a system is named twice")
