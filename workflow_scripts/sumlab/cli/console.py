"""What the subcommands share of reading input and printing results."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabulate import tabulate

from sumlab.core.documents import Example
from sumlab.core.errors import InputError
from sumlab.evaluation.options import Metrics, evaluator_for, token_settings
from sumlab.reading.columns import Columns
from sumlab.reading.contents import Repairs
from sumlab.reading.corpus import examples_of, read_own, settled
from sumlab.reading.files import read_words
from sumlab.reading.folders import sources_in_bytes
from sumlab.reading.record_reader import RecordReader
from sumlab.text.language_codes import language_code

if TYPE_CHECKING:
    from sumlab.evaluation.evaluator import Evaluator

STDIN = Path("-")


def tokens_from(arguments: Namespace) -> dict[str, Any]:
    stopwords = read_words(arguments.stopwords, arguments.encoding) if arguments.stopwords else ()
    limit, kind = getattr(arguments, "max_words", None), arguments.tokenizer
    return token_settings(
        arguments.language, arguments.stem, stopwords, limit, kind, arguments.exceptions
    )


def evaluator_from(arguments: Namespace, metrics: Metrics) -> "Evaluator":
    rules = arguments.references, arguments.sentence_breaks, arguments.average
    return evaluator_for(metrics, tokens_from(arguments), *rules)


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
    """A study's models go with its own language."""
    if model := getattr(arguments, "model", None):
        from sumlab.methods.running.records import is_a_study, read_record

        if is_a_study(model):
            return read_record(model)["config"]["language"]
    return language_code(arguments.language)


def read_examples(arguments: Namespace, path: Path) -> list[Example]:
    reader = reader_from(arguments)
    if path == STDIN:
        repairs = Repairs(Path("standard input"))
        sources = sources_in_bytes(Path("stdin"), sys.stdin.buffer.read(), reader)
        examples = settled(examples_of(sources, reader, repairs))
    else:
        repairs = Repairs(path)
        examples = settled(read_own(path, reader, repairs))
    repairs.warn()
    return examples


def refuse_to_overwrite(page: Path | None, *inputs: Path) -> None:
    if page and page.resolve() in map(Path.resolve, inputs):
        raise InputError(f"{page}: --html would overwrite an input")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    cells = [[f"{cell:z.4f}" if isinstance(cell, float) else cell for cell in row] for row in rows]
    print(tabulate(cells, headers, disable_numparse=True))
