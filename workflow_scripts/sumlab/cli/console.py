"""What the subcommands share of reading input and printing results."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tabulate import tabulate

from sumlab.api.keywords import FIELDS
from sumlab.core.documents import Example
from sumlab.core.errors import InputError
from sumlab.reading.columns import Columns
from sumlab.reading.contents import Repairs
from sumlab.reading.corpus import examples_of, read_own, with_final_ids_and_splits
from sumlab.reading.files import read_words
from sumlab.reading.folders import raw_documents_in_bytes
from sumlab.reading.record_reader import RecordReader
from sumlab.text.language_codes import language_code

STDIN = Path("-")


def scoring_from(arguments: Namespace) -> dict[str, Any]:
    """The API's keywords, from those of the flags that this command has."""
    flags = {keyword: getattr(arguments, field, None) for keyword, field in FIELDS.items()}
    if flags["stopwords"]:
        flags["stopwords"] = read_words(flags["stopwords"], arguments.encoding)
    return {keyword: value for keyword, value in flags.items() if value is not None}


def columns_from(arguments: Namespace) -> Columns:
    """A field that is given twice has both columns."""
    named: dict[str, list[str]] = {}
    for field, name in arguments.column:
        named.setdefault(field, []).append(name)
    return {field: names if names[1:] else names[0] for field, names in named.items()}


def reader_from(arguments: Namespace) -> RecordReader:
    columns, language = columns_from(arguments), language_of(arguments)
    return RecordReader(columns, language, arguments.summary_lists, encoding=arguments.encoding)


def language_of(arguments: Namespace) -> str:
    if model := getattr(arguments, "model", None):
        from sumlab.api import methods

        return methods.language_of(model, arguments.language)
    return language_code(arguments.language)


def read_examples(arguments: Namespace, path: Path) -> list[Example]:
    reader = reader_from(arguments)
    if path == STDIN:
        repairs = Repairs(Path("standard input"))
        raw_documents = raw_documents_in_bytes(Path("stdin"), sys.stdin.buffer.read(), reader)
        examples = with_final_ids_and_splits(examples_of(raw_documents, reader, repairs))
    else:
        repairs = Repairs(path)
        examples = with_final_ids_and_splits(read_own(path, reader, repairs))
    repairs.warn()
    return examples


def refuse_to_overwrite(page: Path | None, *inputs: Path) -> None:
    if page and page.resolve() in map(Path.resolve, inputs):
        raise InputError(f"{page}: --html would overwrite an input")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]], digits: int = 4) -> None:
    cells = [
        [f"{cell:z.{digits}f}" if isinstance(cell, float) else cell for cell in row] for row in rows
    ]
    print(tabulate(cells, headers, disable_numparse=True))
