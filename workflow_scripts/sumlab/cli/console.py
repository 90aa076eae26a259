"""What the subcommands share of reading input and printing results."""

import json
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from tabulate import tabulate

from sumlab.core.documents import Example
from sumlab.formats.contents import Repairs
from sumlab.formats.examples import RecordReader
from sumlab.formats.folders import sources_in_bytes
from sumlab.formats.own import examples_of, read_own
from sumlab.formats.records import Record, json_records
from sumlab.text.codes import language_code
from sumlab.text.files import decode

STDIN = Path("-")


def stdin_records() -> Iterator[tuple[str, Record]]:
    return json_records(decode(sys.stdin.buffer.read()), "standard input")


def language_of(arguments: Namespace) -> str:
    """A study's models go with its own language."""
    if model := getattr(arguments, "model", None):
        from sumlab.engine.applying import read_record

        return read_record(model)["config"]["language"]
    return language_code(arguments.language)


def read_examples(arguments: Namespace) -> list[Example]:
    reader = RecordReader(dict(arguments.column), language_of(arguments), arguments.summary_lists)
    if arguments.file == STDIN:
        repairs = Repairs(Path("standard input"))
        sources = sources_in_bytes(Path("stdin"), sys.stdin.buffer.read())
        examples = list(examples_of(sources, reader, repairs))
    else:
        repairs = Repairs(arguments.file)
        examples = list(read_own(arguments.file, reader, repairs))
    warn_of(repairs)
    return examples


def warn_of(repairs: Repairs) -> None:
    for file, record, action, reason in dict.fromkeys(repairs.rows):
        warnings.warn(f"{file}{record and ', '}{record}: {action}: {reason}", stacklevel=2)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    cells = [[f"{cell:.4f}" if isinstance(cell, float) else cell for cell in row] for row in rows]
    print(tabulate(cells, headers, disable_numparse=True))
