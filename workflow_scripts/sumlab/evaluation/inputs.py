"""From what a user gives `compare` to examples and summaries, read as a study reads them."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.core.documents import Example, Listing, Summary, are_row_numbers
from sumlab.core.errors import InputError
from sumlab.core.notices import Notice
from sumlab.evaluation.evaluator import Evaluator
from sumlab.evaluation.gold import IN_MEMORY, Gold, read_gold
from sumlab.reading.columns import UnknownColumn, named_columns
from sumlab.reading.frames import is_frame
from sumlab.reading.in_memory import OutputsInMemory, list_of, outputs_in_memory
from sumlab.reading.indexes import check_rows_are_aligned
from sumlab.reading.outputs import FIELDS, OutputsFile, has_columns
from sumlab.reading.record_reader import RecordReader
from sumlab.reading.samples import files_named
from sumlab.reading.system_frames import named_in_frame, systems_in_frame
from sumlab.text.chat_output import WERE_CLEANED, cleaned
from sumlab.text.sentence_marks import note_markers

Outputs = OutputsFile | OutputsInMemory
_SYSTEMS = "a map from name to texts, a data frame, or a list of files"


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
    named = named_columns({f: c for f, c in reader.columns.items() if f in FIELDS}, FIELDS)
    in_frame = named_in_frame(systems, named) if is_frame(systems) else {}
    if is_frame(systems):
        systems = systems_in_frame(systems, in_frame)
    systems, gold = _by_name(systems, gold)
    samples = {name: _each_sample(given) for name, given in systems.items()}
    check_rows_are_aligned(
        {_called(name, k): each for name in samples for k, each in enumerate(samples[name])}
        | {IN_MEMORY: gold}
    )
    outputs = {name: _outputs(name, own, reader) for name, own in samples.items()}
    all_outputs = [each for own in outputs.values() for each in own]
    files = [each for each in all_outputs if isinstance(each, OutputsFile)]
    used = {*in_frame, *(field for file in files for field in file.columns)}
    if "output" in named and "output" not in used:
        raise InputError(
            f"{all_outputs[0].where}: has no columns, so one for 'output' cannot apply"
        )
    needs_source = [spec.name for spec in evaluator.specs if spec.declaration.needs_source]
    without_references = evaluator.specs if evaluator.with_unreferenced else []
    reader = replace(
        reader,
        columns={field: name for field, name in reader.columns.items() if field != "output"},
        language=scoring.language,
        sentence_breaks=scoring.sentence_breaks,
        is_gold=not (evaluator.with_unreferenced and needs_source),
        gold_columns=[name for spec in without_references for name in spec.declaration.fields],
        splits_text=bool(needs_source),
    )
    corpus = _read_gold(gold, reader, is_id_used="id" in used)
    listing = _documents_to_score(corpus, all_outputs)
    wanted = set(listing.test)
    examples = [example for example in corpus.examples if example.document.id in wanted]
    if needs_source and not all(any(example.document.sentences) for example in examples):
        raise InputError(
            f"{corpus.where}: has no documents, which the metric {needs_source[0]} needs"
        )
    texts = {corpus.where: [text for example in examples for text in example.summaries()]}
    found: dict[str, Runs] = {}
    for given_name, (each, *further) in outputs.items():
        if isinstance(each, OutputsFile) and _is_a_studys(each.path):
            own = _read_predictions(each.path, listing.test, evaluator)
        else:
            read = [
                _read_summaries(given_name, one, listing, evaluator) for one in (each, *further)
            ]
            texts.setdefault(each.where, []).extend(text for one in read for text in one.values())
            own = {given_name: Runs(dict(enumerate(read, 1)))}
        for name, runs in own.items():
            if found.setdefault(name, runs) is not runs:
                raise InputError(f"{each.where}: a second system is named '{name}'")
    if len(examples) == 1:  # one text alone is too little to tell its language by
        texts = {" and ".join(texts): [text for several in texts.values() for text in several]}
    for where, several in texts.items():
        scoring.build_tokenizer().check_language(where, several)
    return Inputs(examples, found)


def _by_name(systems: Any, gold: Any) -> tuple[dict[str, Any], Any]:
    """In what it returns, only a `Path` is a file."""
    if isinstance(systems, Mapping):
        named = {str(name): given for name, given in systems.items()}
        if len(named) < len(systems) or not all(map(str.strip, named)):
            raise InputError("each system needs a name of its own")
        for name, given in named.items():
            _check_is_no_files_name(_called(name), given)
        _check_is_no_files_name(IN_MEMORY, gold)
    else:
        paths = _as_paths(systems, "systems", _SYSTEMS)
        named = dict(zip(_names(paths), paths, strict=True))
        is_list = isinstance(gold, list | tuple)
        if isinstance(gold, str) or (
            is_list and all(isinstance(each, str | Path) for each in gold)
        ):
            gold = _as_paths(gold, "gold", "a file or a list of files")
    if not named:
        raise InputError("there is no system to compare")
    return named, gold


def _called(system: str, sample: int = 0) -> str:
    return f"the system '{system}'" + (f", sample {sample + 1}" if sample else "")


def _check_is_no_files_name(what: str, given: object) -> None:
    """The name itself would be scored, as the text for one document."""
    if isinstance(given, str) and os.path.exists(given):
        raise InputError(
            f"{what}: expected texts or a Path, but got the name of a file; write Path({given!r}) "
            f"for that file, or [{given!r}] for that text"
        )


def _as_paths(given: Any, what: str, expected: str) -> list[Path]:
    is_one = isinstance(given, str | Path)
    several = [given] if is_one else list_of(given, what, expected, str | Path)
    for each in several:
        if isinstance(each, str) and not os.path.exists(files_named(Path(each))[0]):
            raise InputError(
                f"{each[:60]}: no such file; to score texts, give the systems as a map such as "
                '{"name": texts}'
            )
    return [*map(Path, several)]


def _names(paths: Sequence[Path]) -> list[str]:
    """By file name, or by path where two files share a name."""
    for names in ([path.name for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    raise InputError("a system is named twice")


def _each_sample(given: Any) -> list[Any]:
    """A data frame has a column for each sample, and a list or a pattern of files a file."""
    if is_frame(given):
        return list(systems_in_frame(given, {}).values())
    if isinstance(given, list | tuple) and given and all(isinstance(p, Path) for p in given):
        return list(given)
    return files_named(given) if isinstance(given, Path) else [given]


def _outputs(name: str, samples: Sequence[Any], reader: RecordReader) -> list[Outputs]:
    """A file may hold several samples itself."""
    found: list[Outputs] = []
    for number, given in enumerate(samples):
        if not isinstance(given, Path):
            found.append(outputs_in_memory(_called(name, number), given))
        elif _is_a_studys(given):
            if samples[1:]:
                raise InputError(f"{given}: holds a study's systems, and is no sample of '{name}'")
            found.append(_file(given, reader))
        else:
            found += _file(given, reader).samples()
    if not found:
        raise InputError(f"{_called(name)}: has no summaries")
    return found


def _file(path: Path, reader: RecordReader) -> OutputsFile:
    """A column of ids is for those tables that have it, and one of outputs is for all tables."""
    is_table = has_columns(path) and not _is_a_studys(path)
    named = {field: name for field, name in reader.columns.items() if field in FIELDS and is_table}
    file = OutputsFile(path, named, reader.encoding)
    if "id" in named and not file.has_column("id"):
        return replace(file, columns={field: named[field] for field in named.keys() - {"id"}})
    return file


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
    if not held_out and len(labelled) == len(splits):
        return listing(labelled)
    first, choices = outputs[0], [labelled, held_out]
    if isinstance(first, OutputsInMemory):
        # A list that happens to be as long as the held-out part is no list of that part.
        choices = [list(splits), labelled, held_out if isinstance(first.given, dict) else []]
    for ids in filter(None, choices):
        with suppress(InputError):
            found = first.summaries(listing(ids))
            # A system that merely lacks a few documents must not be scored on the held-out ones.
            touched = {splits[name] for name in found}
            if all(name in found for name in labelled if splits[name] in touched):
                return listing(ids)
    return listing(labelled)


def _is_a_studys(path: Path) -> bool:
    if path.suffix != ".parquet":
        return False
    from sumlab.tables.parquet import table_name
    from sumlab.tables.predictions import SUMMARIES

    return table_name(path) == SUMMARIES.name


def _read_summaries(
    name: str, outputs: Outputs, listing: Listing, evaluator: Evaluator
) -> dict[str, str]:
    """By id, with one sentence a line."""
    texts = outputs.summaries(listing)
    note_markers(outputs.where, texts.values())
    # What `summarize` gave has its sentences in lines already, as a study's summaries have.
    items = outputs.items(listing) if isinstance(outputs, OutputsInMemory) else {}
    written = {key: texts[key] for key in listing.test if not isinstance(items.get(key), Summary)}
    return {key: texts[key] for key in listing.test} | evaluator.as_scored(name, written)


def _read_predictions(path: Path, ids: Sequence[str], evaluator: Evaluator) -> dict[str, Runs]:
    """A study's own table has several systems, with their sentences in lines already. Its written
    summaries may not have been cleaned."""
    from sumlab.tables.parquet import read_remarks
    from sumlab.tables.predictions import SUMMARIES

    protocols = read_remarks(path).get("protocols", {})
    found: dict[str, Runs] = {}
    for row in SUMMARIES.read(path, ids):
        if row["system"] not in protocols:
            raise InputError(
                f"{path}: does not say what '{row['system']}' was given, and so what it may be "
                "ranked with; name predictions/summarizers.parquet in its study's folder"
            )
        runs = found.setdefault(row["system"], Runs({}, protocols[row["system"]]))
        text = row["text"]
        if evaluator.scoring.clean and not row["sentences"]:
            text = cleaned(text).text
            evaluator.notices.append(Notice(WERE_CLEANED, row["system"], text != row["text"], 1))
        runs.by_seed.setdefault(row["seed"], {})[row["document_id"]] = text
    for texts in [texts for runs in found.values() for texts in runs.by_seed.values()] or [{}]:
        if missing := [name for name in ids if name not in texts]:
            raise InputError(f"{path}: the id '{missing[0]}' has no summary")
    return found
