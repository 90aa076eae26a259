"""Records from JSON Lines, JSON, CSV, TSV or Parquet, each with its place in the file."""

import ast
import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.text.files import check_size, plain_name, read_rows, read_text

Record = dict[str, Any]
SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")


def read_records(
    path: Path, columns: Collection[str], others: Collection[str] = ()
) -> Iterator[tuple[str, Record]]:
    """Fields go by plain name. A CSV's header has one of `columns`, and the most of `others`."""
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        wanted = " or ".join(f"'{column}'" for column in columns)

        def fit(names: list[str]) -> int:
            return any(c in names for c in columns) and 1 + sum(c in names for c in others)

        rows = read_rows(path, fit, f"a column {wanted}")
        return ((f"line {line}", row) for line, row in rows)
    if suffix == ".parquet":
        return _parquet_records(path)
    return json_records(read_text(path), str(path))


def json_records(text: str, name: str) -> Iterator[tuple[str, Record]]:
    """Objects one after another, as in JSON Lines, or in one array."""
    decoder = json.JSONDecoder()
    start, line = 0, 1
    while True:
        while text[start : start + 1].isspace():
            line += text[start] == "\n"
            start += 1
        if start == len(text):
            return
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(f"{name}, line {error.lineno}: not valid JSON: {error.msg}") from error
        except RecursionError as error:
            raise InputError(f"{name}, line {line}: JSON that is nested too deeply") from error
        except ValueError as error:
            raise InputError(f"{name}, line {line}: a number that is too long") from error
        in_array = isinstance(value, list)
        for number, record in enumerate(value if in_array else [value], 1):
            place = f"record {number}" if in_array else f"line {line}"
            if not isinstance(record, dict):
                raise InputError(f"{name}, {place}: expected an object, not {str(record)[:40]!r}")
            yield place, {plain_name(key): field for key, field in record.items()}
        line += text.count("\n", start, end)
        start = end


def _parquet_records(path: Path) -> Iterator[tuple[str, Record]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    check_size(path)
    try:
        batches = pq.ParquetFile(path).iter_batches(1000)
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"row {number}", {plain_name(key): field for key, field in row.items()}
    except pa.ArrowInvalid as error:
        raise InputError(f"{path}: not a Parquet file ({error})") from error


def texts(value: object, place: str) -> list[str]:
    """A field that holds one text or a list of texts; a CSV cell may hold a JSON or Python list."""
    if isinstance(value, str) and value.lstrip().startswith(('["', "['", "[]")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
                value = parse(str(value).strip())
                break
    items: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"{place}: expected a text or a list of texts, not {str(value)[:60]}")
    # JSON can hold half of an emoji, which no encoding can write.
    return [item.encode(errors="replace").decode() for item in items]
