"""Versioned Parquet tables. Each stage declares its own `Table` beside the code that fills it."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sumlab.core.counts import Row
from sumlab.core.errors import InputError
from sumlab.tables import migrations

FORMAT_VERSION = 2
# Small enough that a shard reads little beyond its own documents.
ROW_GROUP_ROWS = 20_000
ROW_GROUP_CHARACTERS = 8_000_000
_REMARKS = b"sumlab.remarks"

PathLike = str | Path

TEXT = pa.string()
INTEGER = pa.int64()
NUMBER = pa.float64()
FLAG = pa.bool_()
TEXTS = pa.list_(TEXT)
INTEGERS = pa.list_(INTEGER)
NUMBERS = pa.list_(NUMBER)


@dataclass(frozen=True)
class Table:
    name: str
    key: Mapping[str, pa.DataType]
    values: Mapping[str, pa.DataType]

    @property
    def schema(self) -> pa.Schema:
        metadata = {"sumlab.table": self.name, "sumlab.format": str(FORMAT_VERSION)}
        return pa.schema({**self.key, **self.values}, metadata=metadata)

    def write(
        self, path: PathLike, rows: Iterable[Mapping[str, Any]] | pa.Table, **remarks: object
    ) -> None:
        """Write rows, sorted by the key. `remarks` hold for the whole table; see `read_remarks`."""
        if isinstance(rows, pa.Table):
            table = rows.select(self.schema.names).cast(self.schema)
        else:
            # In batches, as a row takes several times the memory in Python that it does in Arrow.
            remaining, batches = iter(rows), []
            while batch := list(islice(remaining, ROW_GROUP_ROWS)):
                batches.append(pa.RecordBatch.from_pylist(batch, self.schema))
            table = pa.Table.from_batches(batches, self.schema)
        if remarks:
            metadata = {**self.schema.metadata, _REMARKS: json.dumps(remarks)}
            table = table.replace_schema_metadata(metadata)
        with replacing(path) as partial:
            ordered = table.sort_by([(column, "ascending") for column in self.key])
            pq.write_table(ordered, partial, row_group_size=ROW_GROUP_ROWS, compression="zstd")

    @contextmanager
    def appending(self, path: PathLike, **remarks: object) -> Iterator["Appender"]:
        """For rows that come in the order of the key, and that need not fit in memory."""
        schema = self.schema.with_metadata({**self.schema.metadata, _REMARKS: json.dumps(remarks)})
        # The writer keeps each group's statistics in memory, and only the ids' are ever used.
        options = {"compression": "zstd", "write_statistics": ["document_id"]}
        with replacing(path) as partial, pq.ParquetWriter(partial, schema, **options) as out:
            appender = Appender(out)
            yield appender
            appender.flush()

    def arrow(self, path: PathLike, documents: Sequence[str] | None = None) -> pa.Table:
        """The whole table, or the rows of the given documents."""
        file = open_table(path, self.name)
        rows = file.read() if documents is None else _rows_of(file, documents)
        return migrations.table(self.name, rows, format_of(file.schema_arrow))

    def read(self, path: PathLike, documents: Sequence[str] | None = None) -> list[Row]:
        return self.arrow(path, documents).to_pylist()

    def stream(self, path: PathLike, *columns: str) -> Iterator[pa.Table]:
        """Some columns, or all, a part of the rows at a time."""
        file = open_table(path, self.name)
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, list(columns) or None, use_threads=False)

    def read_all(
        self, paths: Iterable[PathLike], documents: Sequence[str] | None = None
    ) -> list[Row]:
        return [row for path in paths for row in self.read(path, documents)]


class Appender:
    def __init__(self, writer: pq.ParquetWriter) -> None:
        self._writer, self._characters = writer, 0
        self._tables: list[pa.Table] = []
        self._columns: dict[str, list[Any]] = {name: [] for name in writer.schema.names}

    def add_columns(self, **columns: Sequence[Any]) -> None:
        for name, values in self._columns.items():
            values += columns[name]
        self._characters += sum(map(len, columns.get("text", ())))
        if len(values) >= ROW_GROUP_ROWS or self._characters > ROW_GROUP_CHARACTERS:
            self.flush()

    def add_rows(self, rows: Sequence[Mapping[str, Any]]) -> None:
        self.add_columns(**{name: [row[name] for row in rows] for name in self._columns})

    def add_table(self, columns: Mapping[str, Any]) -> None:
        """For columns that are arrays already. Do not mix it with the other two."""
        self._tables.append(pa.table(columns, self._writer.schema))
        if sum(map(len, self._tables)) >= ROW_GROUP_ROWS:
            self.flush()

    def flush(self) -> None:
        if self._tables:
            self._writer.write_table(pa.concat_tables(self._tables))
            self._tables = []
        if any(self._columns.values()):
            self._writer.write_table(pa.table(self._columns, self._writer.schema))
        self._columns, self._characters = {name: [] for name in self._columns}, 0


def _rows_of(file: pq.ParquetFile, documents: Sequence[str]) -> pa.Table:
    column = file.schema_arrow.get_field_index("document_id")
    first, last = min(documents, default=""), max(documents, default="")
    pieces = [file.schema_arrow.empty_table()]
    for group in range(file.num_row_groups):
        seen = file.metadata.row_group(group).column(column).statistics
        if seen is None or not seen.has_min_max or (seen.min <= last and seen.max >= first):
            # One group at a time: a test shard's documents lie scattered among the others.
            rows = file.read_row_group(group, use_threads=False)
            pieces.append(rows_with(rows, "document_id", documents))
    return pa.concat_tables(pieces)


def rows_with(table: pa.Table, column: str, texts: Sequence[str]) -> pa.Table:
    import pyarrow.compute as pc

    return table.filter(pc.is_in(table[column], pa.array(texts, TEXT)))


def open_table(path: PathLike, name: str | None = None) -> pq.ParquetFile:
    try:
        file = pq.ParquetFile(path)
    except (OSError, pa.ArrowInvalid) as error:
        raise InputError(f"{path}: cannot read this table: {error}") from error
    metadata = file.schema_arrow.metadata or {}
    found = metadata.get(b"sumlab.table", b"").decode()
    if not found or (name and found != name):
        raise InputError(f"{path}: not a sumlab {name or 'result'} table")
    check_format(path, format_of(file.schema_arrow))
    return file


def format_of(schema: pa.Schema) -> int:
    return int(schema.metadata[b"sumlab.format"])


def table_name(path: PathLike) -> str:
    """Empty for a file that sumlab did not write."""
    try:
        return open_table(path).schema_arrow.metadata[b"sumlab.table"].decode()
    except InputError:
        return ""


def read_remarks(path: PathLike) -> dict[str, Any]:
    schema = open_table(path).schema_arrow
    name, remarks = schema.metadata[b"sumlab.table"].decode(), schema.metadata.get(_REMARKS, "{}")
    return migrations.remarks(name, json.loads(remarks), format_of(schema), Path(path))


def read_json(path: PathLike) -> Any:
    """One of a study's own records."""
    try:
        return json.loads(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read ({error}); rerun the study") from error


def check_format(path: PathLike, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{path}: written in format {version}, but this sumlab reads up to "
            f"{FORMAT_VERSION}; upgrade sumlab"
        )


def concatenate(paths: Sequence[PathLike], target: PathLike, **remarks: object) -> None:
    """Join tables of one kind in the order given, holding only one in memory."""
    # An empty feature shard does not know its columns.
    paths = [path for path in paths if open_table(path).metadata.num_rows] or paths[:1]
    schema = open_table(paths[0]).schema_arrow
    # One piece's remarks do not hold for the whole.
    schema = schema.with_metadata({**schema.metadata, _REMARKS: json.dumps(remarks)})
    with replacing(target) as partial, pq.ParquetWriter(partial, schema, compression="zstd") as out:
        for path in paths:
            out.write_table(open_table(path).read(), row_group_size=ROW_GROUP_ROWS)


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A temporary name that becomes `path` once the block succeeds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
