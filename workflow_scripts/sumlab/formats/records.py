"""Records from JSON Lines, JSON, CSV, TSV or Parquet, each with its place in the file."""

import ast
import io
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TextIO

from sumlab.core.errors import InputError
from sumlab.text.files import open_text, plain_name, read_rows, uncompressed

Record = dict[str, Any]
SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")
# What a document's id is called, in a corpus and in a file of summaries alike.
IDS = ("id", "paper id", "document id", "article id", "doc id")
_CHUNK = 2**20
_LONGEST_RECORD = 2**26
_SPACE = re.compile(r"\s*")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)


def read_records(
    path: Path, columns: Collection[str], others: Collection[str] = ()
) -> Iterator[tuple[str, Record]]:
    """Fields go by plain name. A CSV's header has one of `columns`, and the most of `others`."""
    suffix = uncompressed(path).suffix.lower()
    if suffix in (".csv", ".tsv"):
        wanted = " or ".join(f"'{column}'" for column in columns)

        def fit(names: list[str]) -> int:
            return any(c in names for c in columns) and 1 + sum(c in names for c in others)

        yield from ((f"line {n}", row) for n, row in read_rows(path, fit, f"a column {wanted}"))
    elif suffix == ".parquet":
        yield from _parquet_records(path)
    else:
        with open_text(path) as file:
            yield from json_records(file, str(path))


def starts_as_json(text: str) -> bool:
    return re.match(r"""\s*(\[\s*)?\{\s*["}]""", text) is not None


def json_records(source: str | TextIO, name: str) -> Iterator[tuple[str, Record]]:
    """Objects one after another, as in JSON Lines, or in an array. One is held at a time."""
    text = _JsonText(io.StringIO(source) if isinstance(source, str) else source, name)
    while first := text.peek():
        if first != "[":
            place = f"line {text.line}"
            yield place, as_record(text.value(), f"{name}, {place}")
            continue
        text.take("[")
        for number in count(1):
            if text.peek() == "]":
                break
            if number > 1:
                text.take(",")
            yield f"record {number}", as_record(text.value(), f"{name}, record {number}")
        text.take("]")


def as_record(value: object, where: str) -> Record:
    if not isinstance(value, dict):
        raise InputError(f"{where}: expected an object, not {str(value)[:40]!r}")
    return {plain_name(str(key)): field for key, field in value.items()}


class _JsonText:
    """A window on a file, which `json` can decode values from."""

    def __init__(self, file: TextIO, name: str) -> None:
        self.file, self.name, self.line = file, name, 1
        self.window, self.at, self.decoder = "", 0, json.JSONDecoder()

    def peek(self) -> str:
        """The next character that is no space, or "" at the end."""
        while self.at == len(self.window) or self.window[self.at].isspace():
            spaces = _SPACE.match(self.window, self.at)
            self._move_to(spaces.end() if spaces else self.at)
            if self.at == len(self.window) and not self._widen():
                return ""
        return self.window[self.at]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise InputError(f"{self.name}, line {self.line}: not valid JSON: Expecting '{mark}'")
        self.at += 1

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = self.decoder.raw_decode(self.window, self.at)
            except json.JSONDecodeError as error:
                line = self.line + self.window.count("\n", self.at, error.pos)
                if len(self.window) - self.at > _LONGEST_RECORD or not self._widen():
                    raise InputError(
                        f"{self.name}, line {line}: not valid JSON: {error.msg}"
                    ) from error
            except RecursionError as error:
                raise InputError(f"{self.name}, line {self.line}: nested too deeply") from error
            except ValueError as error:
                raise InputError(f"{self.name}, line {self.line}: a number is too long") from error
            else:
                self._move_to(end)
                return value

    def _move_to(self, end: int) -> None:
        self.line += self.window.count("\n", self.at, end)
        self.at = end

    def _widen(self) -> bool:
        more = self.file.read(max(_CHUNK, len(self.window) - self.at))
        self.window, self.at = self.window[self.at :] + more, 0
        return bool(more)


def _parquet_records(path: Path) -> Iterator[tuple[str, Record]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if not path.is_file():
        raise InputError(f"{path}: no such file")
    try:
        batches = pq.ParquetFile(path, buffer_size=_CHUNK, pre_buffer=False).iter_batches(200)
        rows = (row for batch in batches for row in batch.to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"row {number}", {plain_name(key): field for key, field in row.items()}
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path}: not a Parquet file ({error})") from error


def _list_in(cell: str) -> object:
    """A list as JSON or Python writes it, or as NumPy does: without commas."""
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    between = _QUOTED.sub("", cell)
    if cell.endswith("]") and set(between[1:-1].split()) == {"..."}:
        raise InputError("NumPy has shortened this list with ...; save it as Parquet or JSON Lines")
    with suppress(ValueError, SyntaxError, RecursionError, MemoryError):
        if "".join(between.split()) == "[]":
            return [ast.literal_eval(item) for item in _QUOTED.findall(cell)]
        return ast.literal_eval(cell)
    return cell


def texts(value: object, place: str) -> list[str]:
    """A field that holds one text or a list of texts. A CSV cell may hold such a list as text."""
    if isinstance(value, str):
        if not value.lstrip().startswith(('["', "['", "[]")):
            return [encodable(value)]
        try:
            found = _list_in(value.strip())
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        value = found if isinstance(found, list) else value
    items: list[Any] = [] if value is None else value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise InputError(f"{place}: expected a text or a list of texts, not {str(value)[:60]}")
    return list(map(encodable, items))


def encodable(value: object) -> str:
    """JSON can hold half of an emoji, which no encoding can write."""
    text = str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()
