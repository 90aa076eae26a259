"""Summaries that were made elsewhere: one a line, or in a table or a folder, by id or by row."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from sumlab.core.documents import Listing
from sumlab.core.errors import InputError, listed
from sumlab.reading.columns import (
    Columns,
    Record,
    UnknownColumn,
    matching,
    named_columns,
    option_for,
    with_nested,
)
from sumlab.reading.files import read_text
from sumlab.reading.ids import IDS, as_id, path_key, without_point
from sumlab.reading.layouts.aligned_lines import text_lines
from sumlab.reading.output_column import columns_of_outputs, may_hold_outputs
from sumlab.reading.recognition import ABOUT_TEXTS, FirstRecords
from sumlab.reading.records import is_table, read_records, texts
from sumlab.reading.samples import samples_in

FIELDS = ("id", "output")
TEXTS = ("candidate", "prediction", "output", "hypothesis", "summary", "text")
_LIKE_AN_ID = re.compile(r"\b(id|key|idx|index|no|nr|number|name|file|url)$|^(unnamed: 0)?$")


def has_columns(path: Path) -> bool:
    return not path.is_dir() and is_table(path)


def is_by_line(path: Path) -> bool:
    return not path.is_dir() and not is_table(path)


def read_folder(folder: Path, encoding: str | None) -> dict[str, str]:
    """The texts in `<id>.txt`, in natural order."""
    files = sorted(folder.glob("[!.]*.[tT][xX][tT]"), key=path_key)
    return {as_id(file.stem, str(file)): read_text(file, encoding) for file in files}


@dataclass
class OutputsFile:
    """One system's summaries. A file is read once, so it may be a pipe."""

    path: Path
    columns: Columns = field(default_factory=dict)  # for the `id` and the `output`
    encoding: str | None = None
    option_for: Callable[[str], str] = option_for  # for a message: how the user names a column
    rows: list[tuple[str, Record]] | None = None  # those of one sample, in place of the file's

    def __post_init__(self) -> None:
        self._named = named_columns(self.columns, FIELDS)
        if self._named and not has_columns(self.path):
            raise InputError(
                f"{self.path}: has no columns, so one for '{min(self._named)}' cannot apply"
            )

    @property
    def where(self) -> str:
        return str(self.path)

    def summaries(self, corpus: Listing) -> dict[str, str]:
        """By id. The file covers the dev or the test documents wholly, or not at all."""
        main = corpus.test or corpus.dev
        found = self._by_id(corpus)
        if found is None:
            found = dict(zip(main, self._in_order(len(main)), strict=True))
        else:
            covered = [ids for ids in (corpus.dev, corpus.test) if found.keys() & ids] or [main]
            check_ids(self.path, found, [name for ids in covered for name in ids], corpus)
        return dict.fromkeys(corpus.unlabelled, "") | found

    def samples(self) -> list["OutputsFile"]:
        """One for each sample of the system that it holds. Most files hold one."""
        if not has_columns(self.path):
            return [self]
        ids = self._columns_of("id") or matching(IDS, self._header)[:1]
        columns = self._columns_of("output") or [self._column_of_summaries()]
        found = samples_in(self._records, ids, columns, self.path)
        return [
            replace(self, columns={**self.columns, "output": column}, rows=rows)
            for column, rows in found
        ] or [self]

    def has_column(self, name: str) -> bool:
        """Whether the table has the one that the user named for this field."""
        return any(matching(self._named[name], record) for _, record in self._records)

    @cached_property
    def _lines(self) -> list[str]:
        return list(text_lines(self.path, self.encoding))

    @cached_property
    def _records(self) -> list[tuple[str, Record]]:
        if self.rows is not None:
            return self.rows
        named = [name for names in self._named.values() for name in names]
        wanted = self._named.get("output") or [*self._named.get("id", ()), *IDS, *TEXTS]
        records = read_records(
            self.path,
            wanted,
            [*named, *IDS, *TEXTS],
            self.encoding,
            bare="output",
            is_wanted=None if "output" in self._named else may_hold_outputs,
        )
        found = [(place, with_nested(record, named)) for place, record in records]
        if not found:
            raise InputError(f"{self.path}: holds no summary")
        return found

    @cached_property
    def _header(self) -> list[str]:
        return list(dict.fromkeys(name for _, record in self._records for name in record))

    @cached_property
    def _texts(self) -> list[str]:
        """Each record's summary. A null is an empty one."""
        (column,) = self._columns_of("output") or [self._column_of_summaries()]
        found = []
        for place, record in self._records:
            where = f"{self.path}, {place}"
            if column not in record:
                raise InputError(f"{where}: no '{column}' among the fields {listed(record)}")
            found.append("\n".join(texts(record[column], where)))
        return found

    def _columns_of(self, name: str) -> list[str]:
        """Those that the user named."""
        for column in self._named.get(name, ()):
            if not matching([column], self._header):
                raise UnknownColumn(self.path, name, column, self._header)
        return matching(self._named.get(name, ()), self._header)

    def _cells(self, column: str) -> list[object]:
        return [record.get(column) for _, record in self._records]

    def _column_of_summaries(self) -> str:
        """A guess between two could score the gold, or the document."""
        table = FirstRecords([record for _, record in self._records], self.path)
        found = columns_of_outputs(table, self._columns_of("id") or IDS)
        if len(found) == 1:
            return found[0]
        problem = f"no 'summary' or 'candidate' among the fields {listed(self._header)}"
        if found:
            problem = f"the summaries could be under {' or '.join(map(repr, found))}"
        raise InputError(
            f"{self.path}: {problem}; name the right one with {self.option_for('output')}"
        )

    def _by_id(self, corpus: Listing) -> dict[str, str] | None:
        """None, where the summaries go by their order."""
        if self.path.is_dir():
            return read_folder(self.path, self.encoding)
        columns = [] if is_by_line(self.path) else self._columns_of_ids(corpus)
        if not columns:
            return None
        found: dict[str, str] = {}
        places: dict[str, str] = {}
        known = _all_ids(corpus)
        by_number = {without_point(name): name for name in sorted(known)}
        for (place, record), text in zip(self._records, self._texts, strict=True):
            where = f"{self.path}, {place}"
            if any(record.get(column) in (None, "") for column in columns):
                raise InputError(f"{where}: no '{columns[0]}', though other records have one")
            name = "-".join(as_id(record[column], where) for column in columns)
            if name not in known:
                name = by_number.get(without_point(name), name)
            if name in found:
                raise InputError(f"{where}: the id '{name}' is already used at {places[name]}")
            found[name], places[name] = text, place
        return found

    def _columns_of_ids(self, corpus: Listing) -> list[str]:
        """Rows are matched by their order only where no column could hold ids."""
        if named := self._columns_of("id"):
            return named
        usual = matching(IDS, self._header)
        known = _all_ids(corpus)
        for column in self._header:
            if column not in usual[:1] and self._could_be_ids(column, usual, known):
                other = f"under '{usual[0]}'" if usual else "absent, with the rows in order"
                raise InputError(
                    f"{self.path}: the ids could be under '{column}', or {other}; name their "
                    f"column with {self.option_for('id')}, or remove this one"
                )
        return usual[:1]

    def _could_be_ids(self, column: str, usual: Sequence[str], known: set[str]) -> bool:
        cells = self._cells(column)
        if not all(isinstance(cell, str | int) and cell != "" for cell in cells):
            return False
        ids = [as_id(cell, "") for cell in cells]
        if len(set(ids)) < len(ids):
            return False
        is_like_an_id = bool(_LIKE_AN_ID.search(column))
        if usual:
            others = [str(cell).strip() for cell in self._cells(usual[0])]
            return is_like_an_id and known.issuperset(ids) and ids != others
        counts_rows = ids in ([str(start + k) for k in range(len(ids))] for start in (0, 1))
        if counts_rows and (is_like_an_id or not known.issuperset(ids)):
            return False  # as the index that pandas writes
        are_codes = all(re.fullmatch(r"[\w/:-]+", name, re.ASCII) for name in ids) and ids[1:]
        is_other = may_hold_outputs(column) or ABOUT_TEXTS.search(column)
        is_output = column in self._columns_of("output")
        return known.issuperset(ids) or (
            not is_output and (is_like_an_id or bool(are_codes and not is_other))
        )

    def _in_order(self, count: int) -> list[str]:
        """A blank line is an empty summary."""
        if is_by_line(self.path):
            found, unit = list(self._lines), "lines"
            while len(found) > count and not found[-1]:
                found.pop()
        else:
            found, unit = self._texts, "rows and no ids"
        if len(found) != count:
            raise InputError(
                f"{self.path}: has {len(found)} {unit}, but there are {count} documents"
            )
        return found


def _all_ids(corpus: Listing) -> set[str]:
    return {*corpus.dev, *corpus.test, *corpus.unlabelled, *corpus.others}


def check_ids(
    path: object, found: Mapping[str, str], wanted: Sequence[str], corpus: Listing
) -> None:
    known = _all_ids(corpus)
    for problem, names in (
        ("is not in the corpus", [name for name in found if name not in known]),
        ("has no summary", [name for name in wanted if name not in found]),
    ):
        if names:
            more = f", and so with {len(names) - 1} more" if names[1:] else ""
            raise InputError(f"{path}: the id '{names[0]}' {problem}{more}")
    # In the order of the rows, it does not matter whether the ids are row numbers.
    for ids in (corpus.dev, corpus.test) if corpus.is_numbered else ():
        in_part = set(ids)
        if [name for name in found if name in in_part] not in ([], list(ids)):
            raise InputError(
                f"{path}: has ids, but the references have none, and their rows are in another "
                "order; give the references an `id` field"
            )
