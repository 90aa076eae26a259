"""From what a user gives `compare` to examples and summaries, read as a study reads them."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.core.documents import Example, Listing, Summary, are_row_numbers
from sumlab.core.errors import InputError, wrong_type
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.gold import Gold, read_gold
from sumlab.reading.columns import UnknownColumn
from sumlab.reading.frames import is_frame
from sumlab.reading.in_memory import (
    OutputsInMemory,
    check_rows_are_aligned,
    outputs_in_memory,
    systems_in_frame,
)
from sumlab.reading.outputs import FIELDS, OutputsFile, has_columns
from sumlab.reading.record_reader import RecordReader
from sumlab.scoring import Scoring
from sumlab.text.sentence_marks import in_lines, note_markers

Outputs = OutputsFile | OutputsInMemory
_LONGEST_PATH = 1000
_AS_A_MAP = 'to score texts, give a map such as {"name": texts}'


class Runs(NamedTuple):
    """One system's summaries."""

    by_seed: dict[int, dict[str, str]]  # and then by id
    protocol: str = "document"


class Inputs(NamedTuple):
    examples: list[Example]  # those that are scored
    systems: dict[str, Runs]


def read_inputs(systems: Any, gold: Any, evaluator: Evaluator, reader: RecordReader) -> Inputs:
    """`reader` has the user's options for tables and files."""
    scoring = evaluator.scoring
    systems, gold = _by_name(systems, gold)
    check_rows_are_aligned([*systems.values(), gold])
    outputs = _outputs(systems, reader)
    needs_source = [spec.name for spec in evaluator.specs if spec.declaration.needs_source]
    reader = replace(
        reader,
        columns={field: name for field, name in reader.columns.items() if field != "output"},
        language=scoring.language,
        sentence_breaks=scoring.sentence_breaks,
        is_gold=not (evaluator.with_unreferenced and needs_source),
        splits_text=bool(needs_source),
    )
    corpus = _read_gold(gold, reader, is_id_used=_is_column_used("id", outputs))
    listing = _documents_to_score(corpus, list(outputs.values()))
    wanted = set(listing.test)
    examples = [example for example in corpus.examples if example.document.id in wanted]
    if needs_source and not all(any(example.document.sentences) for example in examples):
        raise InputError(
            f"{corpus.where}: has no documents, which the metric {needs_source[0]} needs"
        )
    references = (reference.text for example in examples for reference in example.references)
    scoring.build_tokenizer().check_language(corpus.where, references)
    found: dict[str, Runs] = {}
    for given_name, each in outputs.items():
        for name, runs in _read_systems(each, given_name, listing, scoring).items():
            if found.setdefault(name, runs) is not runs:
                raise InputError(f"{each.where}: a second system is named '{name}'")
    return Inputs(examples, found)


def _by_name(systems: Any, gold: Any) -> tuple[dict[str, Any], Any]:
    """In what it returns, only a `Path` is a file."""
    if is_frame(systems):
        systems = systems_in_frame(systems)
    if isinstance(systems, Mapping):
        named = {str(name): given for name, given in systems.items()}
        is_one_document = all(isinstance(given, str | Summary) for given in named.values())
        if is_one_document and _are_all(gold, str):
            gold = [gold]
    else:
        paths = _as_paths(systems, "systems")
        named = dict(zip(_names(paths), paths, strict=True))
        if isinstance(gold, str) or _are_all(gold, str | Path):
            gold = _as_paths(gold, "gold")
    if not named:
        raise InputError("there is no system to compare")
    return named, gold


def _are_all(given: object, kind: Any) -> bool:
    return isinstance(given, list | tuple) and all(isinstance(item, kind) for item in given)


def _as_paths(given: Any, what: str) -> list[Path]:
    several = [given] if isinstance(given, str | Path) else given
    several = list(several) if hasattr(several, "__iter__") else several
    if not _are_all(several, str | Path):
        raise wrong_type(what, "a map from name to texts, a data frame, or a list of files", given)
    for each in several:
        is_text = isinstance(each, str) and (" " in each or len(each) > _LONGEST_PATH or not each)
        if is_text and not (each and os.path.exists(each)):
            raise InputError(f"{str(each)[:60]}: no such file; {_AS_A_MAP}")
    return [*map(Path, several)]


def _names(paths: Sequence[Path]) -> list[str]:
    """By file name, or by path where two files share a name."""
    for names in ([path.name for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    raise InputError("a system is named twice")


def _outputs(systems: Mapping[str, Any], reader: RecordReader) -> dict[str, Outputs]:
    outputs = {
        name: _file(given, reader) if isinstance(given, Path) else outputs_in_memory(name, given)
        for name, given in systems.items()
    }
    if "output" in reader.columns and not _is_column_used("output", outputs):
        first = next(iter(outputs.values()))
        raise InputError(f"{first.where}: has no columns, so one for 'output' cannot apply")
    return outputs


def _file(path: Path, reader: RecordReader) -> OutputsFile:
    """A column of ids is for those tables that have it, and one of outputs is for all tables."""
    is_table = has_columns(path) and not _is_a_studys(path)
    named = {field: name for field, name in reader.columns.items() if field in FIELDS and is_table}
    file = OutputsFile(path, named, reader.encoding)
    if "id" in named and not file.has_column("id"):
        return replace(file, columns={field: named[field] for field in named.keys() - {"id"}})
    return file


def _is_column_used(field: str, outputs: Mapping[str, Outputs]) -> bool:
    return any(isinstance(each, OutputsFile) and field in each.columns for each in outputs.values())


def _read_gold(given: Any, reader: RecordReader, is_id_used: bool) -> Gold:
    """The gold may lack a column of ids that was named for a system's table."""
    try:
        return read_gold(given, reader)
    except UnknownColumn as error:
        if error.field != "id" or not is_id_used:
            raise
    columns = {field: name for field, name in reader.columns.items() if field != "id"}
    return read_gold(given, replace(reader, columns=columns))


def _documents_to_score(corpus: Gold, outputs: Sequence[Outputs]) -> Listing:
    """A file's own test split. Otherwise those that the first system has: all documents, those
    with references, or those that a study holds out."""
    splits = {example.document.id: example.split for example in corpus.examples}
    labelled = [e.document.id for e in corpus.examples if e.references] or list(splits)
    held_out = [name for name in labelled if splits[name] == "test"]

    def listing(test: list[str]) -> Listing:
        return Listing((), test, (), list(splits.keys() - set(test)), are_row_numbers(splits))

    has_a_studys = any(isinstance(e, OutputsFile) and _is_a_studys(e.path) for e in outputs)
    if held_out and (corpus.has_test_split or has_a_studys):
        return listing(held_out)
    choices = [labelled, *filter(None, [held_out])]
    if isinstance(outputs[0], OutputsInMemory) and len(labelled) < len(splits):
        choices.append(list(splits))
    for ids in choices if choices[1:] else ():
        with suppress(InputError):
            outputs[0].summaries(listing(ids))
            return listing(ids)
    return listing(labelled)


def _is_a_studys(path: Path) -> bool:
    if path.suffix != ".parquet":
        return False
    from sumlab.tables.parquet import table_name
    from sumlab.tables.predictions import SUMMARIES

    return table_name(path) == SUMMARIES.name


def _read_systems(
    outputs: Outputs, name: str, listing: Listing, scoring: Scoring
) -> Mapping[str, Runs]:
    if isinstance(outputs, OutputsFile) and _is_a_studys(outputs.path):
        return _read_predictions(outputs.path, listing.test)
    texts = outputs.summaries(listing)
    scoring.build_tokenizer().check_language(outputs.where, texts.values())
    note_markers(outputs.where, texts.values())
    # What `summarize` gave has its sentences in lines already, as a study's summaries have.
    items = outputs.items(listing) if isinstance(outputs, OutputsInMemory) else {}
    cut = {
        key: texts[key]
        if isinstance(items.get(key), Summary)
        else in_lines(texts[key], scoring.language, scoring.sentence_breaks)
        for key in listing.test
    }
    return {name: Runs({0: cut})}


def _read_predictions(path: Path, ids: Sequence[str]) -> dict[str, Runs]:
    """A study's own table has several systems, with their sentences in lines already."""
    from sumlab.evaluation.stored_protocols import read_protocols
    from sumlab.tables.predictions import SUMMARIES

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
