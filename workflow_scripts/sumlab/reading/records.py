"""Records from JSON Lines, JSON, CSV, TSV, Parquet or Arrow, each with its place in the file."""

import ast
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

from sumlab.core.errors import InputError
from sumlab.reading import json_objects
from sumlab.reading.columns import Record, matching, with_roots
from sumlab.reading.delimited import Row, plain_name, read_numbered_rows, read_rows
from sumlab.reading.files import open_bytes, read_pieces, uncompressed
from sumlab.reading.ids import IDS
from sumlab.reading.json_stream import json_values

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet", ".arrow")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""", re.DOTALL)


def is_table(path: Path) -> bool:
    """By its suffix, or because it starts as JSON does. A pipe is not looked into."""
    if uncompressed(path).suffix.lower() in SUFFIXES:
        return True
    if not path.is_file():
        return False
    with open_bytes(path) as file:
        return bytes_start_as_json(file.read(400))


def read_records(
    path: Path,
    columns: Collection[str],
    others: Collection[str] = (),
    encoding: str | None = None,
    *,
    is_wanted: Callable[[str], bool] | None = None,
    bare: str = "",
    by_row: bool = False,
) -> Iterator[tuple[str, Record]]:
    """Fields go by plain name.

    A CSV's header has one of `columns`, or a name that `is_wanted`, and the most of `others`.
    A text in place of a JSON record becomes the field `bare`. With `by_row`, a CSV record's place
    is its row in a spreadsheet, and otherwise its line.
    """
    suffix = uncompressed(path).suffix.lower()
    columns, others = with_roots(columns), with_roots(others)

    def has_wanted(names: Collection[str]) -> bool:
        return bool(matching(columns, names)) or any(map(is_wanted, names) if is_wanted else ())

    def has_text(value: object) -> bool:
        return isinstance(value, dict) and has_wanted(list(map(plain_name, value)))

    if suffix in (".csv", ".tsv"):
        for row in _rows(path, columns, others, has_wanted, encoding):
            yield f"row {row.number}" if by_row else f"line {row.line}", row.cells
    elif suffix in (".parquet", ".arrow"):
        yield from _arrow_records(path)
    else:
        values = json_values(read_pieces(path, encoding), str(path))
        first = list(islice(values, 2))
        inner = json_objects.records_within(first[0][1], has_text, bare) if len(first) == 1 else []
        for place, value in inner or chain(first, values):
            is_bare = bare and (value is None or isinstance(value, str))
            yield place, {bare: value} if is_bare else as_record(value, f"{path}, {place}")


def _rows(
    path: Path,
    columns: Collection[str],
    others: Collection[str],
    has_wanted: Callable[[Collection[str]], bool],
    encoding: str | None,
) -> Iterator[Row]:
    def fit(names: list[str]) -> int:
        labels = [name for name in names if len(name) < 60]
        return has_wanted(labels) and 1 + len(matching(others, labels))

    if numbers := [int(name) for name in (*columns, *others) if name.isdecimal()]:
        usual = (*IDS, "text", "summary")
        return read_numbered_rows(path, max(numbers), usual.__contains__, encoding)
    wanted = " or ".join(f"'{column}'" for column in columns)
    hint = " (`columns` or --column takes other names, or numbers)" if others else ""
    return read_rows(path, fit, f"a column {wanted}{hint}", encoding=encoding)


def bytes_start_as_json(data: bytes) -> bool:
    """Whether they open an object or a list of objects, in whatever encoding."""
    return starts_as_json(data[:400].replace(b"\0", b"").decode("ascii", "ignore"))


def starts_as_json(text: str) -> bool:
    return re.match(r"""\s*(\[\s*)?\{\s*["}]""", text) is not None


def json_records(source: str | Iterable[str], name: str) -> Iterator[tuple[str, Record]]:
    """Objects one after another, as in JSON Lines, or in an array. One is held at a time."""
    for place, value in json_values([source] if isinstance(source, str) else source, name):
        yield place, as_record(value, f"{name}, {place}")


def as_record(value: object, where: str) -> Record:
    if not isinstance(value, dict):
        raise InputError(f"{where}: expected an object, not {str(value)[:40]!r}")
    record = {plain_name(str(key)): field for key, field in value.items()}
    if len(record) < len(value):
        for key, field in value.items():
            if record[name := plain_name(str(key))] != field:
                raise InputError(f"{where}: two fields are named '{name}'; rename one")
    return record


def _arrow_records(path: Path) -> Iterator[tuple[str, Record]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if not path.is_file():
        raise InputError(f"{path}: no such file")
    kind = "Arrow" if path.suffix.lower() == ".arrow" else "Parquet"
    try:
        if kind == "Parquet":
            batches = pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False).iter_batches(200)
        else:  # Hugging Face's `save_to_disk` writes Arrow's stream format
            batches = pa.ipc.open_stream(pa.memory_map(str(path)))
        rows = (row for batch in batches for row in _checked(batch).to_pylist())
        for number, row in enumerate(rows, 1):
            yield f"row {number}", as_record(row, f"{path}, row {number}")
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{path}: not a valid {kind} file ({error})") from error


def _checked(batch: Any) -> Any:
    """Arrow's stream has no checksum, and a damaged offset would be followed."""
    batch.validate(full=True)
    return batch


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
