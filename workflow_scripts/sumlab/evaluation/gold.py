"""The references that summaries are compared with: in files, in a study, or in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.core.documents import Document, Example, Reference, RowNumber
from sumlab.core.errors import InputError, wrong_type
from sumlab.corpora.preparing.splitting import placed
from sumlab.reading.columns import UnknownColumn, matching, option_for
from sumlab.reading.contents import Repairs
from sumlab.reading.corpus import examples_of, read_own, with_final_ids_and_splits
from sumlab.reading.delimited import plain_name
from sumlab.reading.folders import raw_documents_in_table
from sumlab.reading.frames import frame_records, is_frame
from sumlab.reading.ids import as_id
from sumlab.reading.in_memory import checked_example, is_missing, items_in, list_of
from sumlab.reading.indexes import has_ids
from sumlab.reading.layouts.aligned_lines import aligned_lines
from sumlab.reading.outputs import is_by_line, read_folder
from sumlab.reading.record_reader import RecordReader
from sumlab.text.sentence_marks import in_lines

IN_MEMORY = "the references"
_EXPECTED = "texts, lists of texts, Examples, a data frame or a Path"


class Gold(NamedTuple):
    where: str
    examples: list[Example]  # a corpus's have the splits and groups that a study gives them
    has_test_split: bool = False  # a file's own, so that nothing else of the file is scored


def read_gold(given: Any, reader: RecordReader) -> Gold:
    """Only a `Path` is a file."""
    if isinstance(given, Gold):
        return given
    if is_frame(given):
        return _in_frame(given, reader)
    is_one = isinstance(given, str | Path | Example)
    items: Any = [given] if is_one else items_in(given, IN_MEMORY, _EXPECTED)
    if isinstance(items, list) and items and all(isinstance(item, Path) for item in items):
        return _in_files(items, reader)
    _check_no_option_is_idle(IN_MEMORY, reader)
    if isinstance(items, dict):
        return _without_documents(IN_MEMORY, "id", items, reader)
    if items and all(isinstance(item, Example) for item in items):
        return _of_examples(items, reader)
    by_row = {RowNumber(number): item for number, item in enumerate(items, 1)}
    return _without_documents(IN_MEMORY, "document", by_row, reader)


def example_of(name: str, references: Any, where: str, reader: RecordReader) -> Example:
    """For one reference, or several, that come without their document."""
    is_one = isinstance(references, str) or is_missing(references)
    several = [references] if is_one else list_of(references, where, "a text or a list of texts")
    for text in several:
        if not isinstance(text, str) and not is_missing(text):
            raise wrong_type(where, "each reference to be a text", text)
    texts = [text for text in several if not is_missing(text) and text]
    if not texts:
        raise InputError(f"{where}: no reference")
    cut = [_for_scoring(Reference(text), where, reader) for text in texts]
    return Example(Document(name, []), references=cut, split="")


def _in_files(paths: Sequence[Path], reader: RecordReader) -> Gold:
    path = paths[0]
    if all(map(is_by_line, paths)):
        _check_no_option_is_idle(path, reader)
        lines = enumerate(aligned_lines(paths, reader.encoding), 1)
        return _without_documents(path, "line", {RowNumber(n): row for n, row in lines}, reader)
    if len(paths) > 1:
        raise InputError(f"{paths[1]}: give one table of references, or only line-aligned files")
    if (path / "corpus/documents.parquet").is_file():
        _check_no_option_is_idle(path, reader)
        return _of_a_study(path)
    repairs = Repairs(path)
    examples = with_final_ids_and_splits(read_own(path, reader, repairs))
    repairs.warn()
    if _has_its_gold(examples, reader):
        has_test_split = any(example.split == "test" for example in examples)
        return Gold(str(path), placed(examples), has_test_split)
    if not path.is_dir():
        raise InputError(f"{path}: holds no reference; name them with {option_for('summaries')}")
    return _without_documents(path, "id", read_folder(path, reader.encoding), reader)


def _in_frame(frame: Any, reader: RecordReader) -> Gold:
    columns = [plain_name(str(name)) for name in (*frame.columns, *frame.index.names)]
    has_column_of_ids = "id" in reader.named or matching(reader.names["id"], columns)
    if has_ids(frame) and not has_column_of_ids:
        frame = frame.set_axis([as_id(name, IN_MEMORY) for name in frame.index]).rename_axis("id")
    repairs = Repairs(Path("the data frame"))
    records = raw_documents_in_table(repairs.root, frame_records(frame), reader)
    examples = with_final_ids_and_splits(examples_of(records, reader, repairs))
    repairs.warn()
    if not _has_its_gold(examples, reader):
        raise InputError(f"the data frame: has no reference; use {option_for('summaries')}")
    return Gold(str(repairs.root), placed(examples))


def _of_examples(examples: Sequence[Example], reader: RecordReader) -> Gold:
    examples = [_with_human_references(checked_example(example)) for example in examples]
    if len({example.document.id for example in examples}) < len(examples):
        raise InputError(f"{IN_MEMORY}: two examples have the same id")
    if not _has_its_gold(examples, reader):
        raise InputError(f"{IN_MEMORY}: no example has a reference")
    for example in examples:
        where = f"{IN_MEMORY}, id {example.document.id}"
        example.references = [_for_scoring(each, where, reader) for each in example.references]
    return Gold(IN_MEMORY, list(examples))


def _has_its_gold(examples: Sequence[Example], reader: RecordReader) -> bool:
    return not reader.is_gold or any(
        example.references or any(map(example.fields.get, reader.gold_columns))
        for example in examples
    )


def _of_a_study(folder: Path) -> Gold:
    """In the corpus's own order, which line-aligned outputs follow."""
    from sumlab.tables.corpus import CorpusTables

    corpus = CorpusTables(folder / "corpus/documents.parquet")
    listing = corpus.listing()
    examples = corpus.to_score(listing.dev, "dev") + corpus.to_score(listing.test, "test")
    others = [*listing.unlabelled, *listing.others]
    examples += [Example(Document(name, []), split="extra") for name in others]
    return Gold(str(folder), [*map(_with_human_references, examples)], bool(listing.test))


def _without_documents(
    where: object, unit: str, references: Mapping[Any, Any], reader: RecordReader
) -> Gold:
    if not references:
        raise InputError(f"{where}: holds no reference")
    examples = [
        example_of(name, texts, f"{where}, {unit} {name}", reader)
        for name, texts in references.items()
    ]
    return Gold(str(where), examples)


def _with_human_references(example: Example) -> Example:
    return replace(example, references=[r for r in example.references if r.kind == "human"])


def _for_scoring(reference: Reference, where: str, reader: RecordReader) -> Reference:
    """With one sentence a line."""
    if not any(map(str.isalnum, reference.text)):
        raise InputError(f"{where}: a reference has no word: {reference.text[:40]!r}")
    if reference.is_in_lines:
        return reference
    text = in_lines(reference.text, reader.language, reader.sentence_breaks)
    return replace(reference, text=text, is_in_lines=True)


def _check_no_option_is_idle(where: object, reader: RecordReader) -> None:
    for field, names in reader.named.items():
        raise UnknownColumn(where, field, names[0], [])
    if reader.summary_lists:
        raise InputError(f"{where}: is no table, so `summary_lists` cannot apply")
