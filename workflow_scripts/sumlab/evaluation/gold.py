"""The references that `sumlab compare` is given: lines, a folder, any corpus, or a study."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sumlab.core.documents import Document, Example, RowNumber
from sumlab.core.errors import InputError
from sumlab.corpora.preparing.splitting import placed
from sumlab.evaluation.pairs import example_of
from sumlab.metrics import Scoring
from sumlab.reading.columns import UnknownColumn, option_for
from sumlab.reading.contents import Repairs
from sumlab.reading.corpus import read_own, settled
from sumlab.reading.layouts.aligned_lines import aligned_lines
from sumlab.reading.outputs import is_by_line, read_folder
from sumlab.reading.record_reader import RecordReader
from sumlab.tables.corpus import CorpusTables


class Gold(NamedTuple):
    examples: list[Example]  # a corpus's have the splits and groups that a study gives them
    has_test_split: bool = False  # of its own


def read_gold(paths: Sequence[Path], reader: RecordReader) -> Gold:
    path = paths[0]
    if all(map(is_by_line, paths)):
        _check_no_option_is_idle(path, reader)
        lines = enumerate(aligned_lines(paths, reader.encoding), 1)
        return _without_documents(path, "line", {RowNumber(n): row for n, row in lines}, reader)
    if len(paths) > 1:
        raise InputError(f"{paths[1]}: give one table of references, or only line-aligned files")
    if (path / "corpus/documents.parquet").is_file():
        _check_no_option_is_idle(path, reader)
        return _of_a_study(CorpusTables(path / "corpus/documents.parquet"))
    repairs = Repairs(path)
    examples = settled(read_own(path, reader, repairs))
    repairs.warn()
    if not reader.is_gold or any(example.references for example in examples):
        return Gold(placed(examples), any(example.split == "test" for example in examples))
    if not path.is_dir():
        raise InputError(f"{path}: holds no reference; name them with {option_for('summaries')}")
    texts = read_folder(path, reader.encoding)
    return _without_documents(path, "id", {name: [text] for name, text in texts.items()}, reader)


def _check_no_option_is_idle(path: Path, reader: RecordReader) -> None:
    for field, names in reader.named.items():
        raise UnknownColumn(path, field, names[0], [])
    if reader.summary_lists:
        raise InputError(f"{path}: has no lists, so `summary_lists` cannot apply")


def _without_documents(
    path: Path, unit: str, references: Mapping[str, Sequence[str]], reader: RecordReader
) -> Gold:
    if not references:
        raise InputError(f"{path}: holds no reference")
    scoring = Scoring(reader.language, sentence_breaks=reader.sentence_breaks)
    found = references.items()
    return Gold([example_of(key, texts, f"{path}, {unit} {key}", scoring) for key, texts in found])


def _of_a_study(corpus: CorpusTables) -> Gold:
    """In the corpus's own order, which line-aligned outputs follow."""
    listing = corpus.listing()
    examples = corpus.examples(listing.dev) + corpus.examples(listing.test, "test")
    others = [*listing.unlabelled, *listing.others]
    examples += [Example(Document(name, []), split="extra") for name in others]
    human = [
        replace(e, references=[r for r in e.references if r.kind == "human"]) for e in examples
    ]
    return Gold(human, bool(listing.test))
