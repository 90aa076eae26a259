"""People's ratings of summaries, from a table with a row for each summary and rater."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from sumlab.core.errors import InputError, listed, warn
from sumlab.reading.columns import (
    Columns,
    Record,
    UnknownColumn,
    matching,
    named_columns,
    option_for,
    with_nested,
)
from sumlab.reading.delimited import plain_name
from sumlab.reading.ids import IDS, as_id, without_point
from sumlab.reading.output_column import may_hold_outputs
from sumlab.reading.recognition import SAMPLE, FirstRecords
from sumlab.reading.record_reader import COLUMNS
from sumlab.reading.records import as_record, read_records, texts

# The names that each field goes by where `columns` does not map it. The first is ours.
NAMES = {
    "id": IDS,
    "system": ("system", "model", "system id", "model id", "system name", "model name"),
    "summary": ("summary", "candidate", "decoded"),
    "rater": ("rater", "annotator", "rater id", "annotator id", "worker", "worker id", "workerid"),
    "item": ("item",),
    "text": ("text", *COLUMNS["text"]),
    "references": ("references", "reference", "summaries", "target", "highlights"),
    **{field: COLUMNS[field] for field in ("split", "title", "query", "sources", "group")},
}
# `ratings` is a list with a map for each rater.
FIELDS = (*(field for field in NAMES if field != "item"), "ratings")
# Any other column holds numbers.
TEXT_COLUMNS = {
    *(name for names in NAMES.values() for name in names),
    "comment", "comments", "note", "notes", "remark", "remarks", "rating scale", "", "unnamed: 0",
    "facts", "domain",
}  # fmt: skip
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_BLANK = ("", "na", "n/a", "nan", "#n/a")
_ANSWERS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}

Rows = list[tuple[str, Record]]  # each with its file and place


class Judgment(NamedTuple):
    where: str
    id: str
    system: str
    item: str  # a blind sheet has this in place of the system
    summary: str | None
    rater: str
    numbers: dict[str, float | None]  # None for a blank
    record: Record


def read_judgments(
    path: Path,
    columns: Columns | None = None,
    encoding: str | None = None,
    described: Collection[str] = (),
) -> list[Judgment]:
    named = named_columns(columns or {}, FIELDS)
    wanted = [*named.get("system", NAMES["system"]), *NAMES["item"]]
    wanted += named.get("summary", NAMES["summary"])
    others = [*TEXT_COLUMNS, *(name for names in named.values() for name in names)]
    records = read_records(path, wanted, others, encoding, by_row=True)
    return judgments_in(records, str(path), columns, described)


def judgments_in(
    records: Iterable[tuple[str, Record]],
    name: str,
    columns: Columns | None = None,
    described: Collection[str] = (),
) -> list[Judgment]:
    """The columns under `described` hold no ratings."""
    named = named_columns(columns or {}, FIELDS)
    paths = [column for names in named.values() for column in names]
    rows = [(f"{name}, {place}", with_nested(record, paths)) for place, record in records]
    if not rows:
        raise InputError(f"{name}: holds no rating")
    rows = _one_for_each_rater(rows, named.pop("ratings", ()), name)
    rows = _with_our_names(rows, named, name)
    rows = [(where, _flat(record, where)) for where, record in rows]
    _check_has_one_reading([record for _, record in rows], named, name)
    rows = _with_one_system(rows)
    described = {*TEXT_COLUMNS, *map(plain_name, described)}
    criteria = list(_columns_of_numbers([record for _, record in rows], name, described))
    judgments = [_judgment(where, record, criteria) for where, record in rows]
    _check_each_has_one_spelling(judgments)
    return judgments


def check_each_is_rated_once(keyed: Iterable[tuple[object, Judgment]]) -> None:
    """Each comes with what it rates."""
    seen: dict[object, str] = {}
    for key, judgment in keyed:
        if any(number is not None for number in judgment.numbers.values()):
            if (key, judgment.rater) in seen:
                who = f"'{judgment.rater}'" if judgment.rater else "the one rater"
                first = seen[key, judgment.rater]
                raise InputError(f"{judgment.where}: {who} has rated this already, at {first}")
            seen[key, judgment.rater] = judgment.where


def _check_each_has_one_spelling(judgments: Sequence[Judgment]) -> None:
    """`BART` among `bart` would count as a system of its own. An id's letter case may matter."""
    first: dict[tuple[str, str], str] = {}
    for each in judgments:
        system = plain_name(normalize("NFKC", each.system)).rstrip(".")
        for field, name, key in (("system", each.system, system), ("id", each.id, each.id)):
            if (other := first.setdefault((field, without_point(key)), name)) != name:
                raise InputError(
                    f"{each.where}: the {field} '{name}' could be '{other}', or another one; "
                    "spell the two alike, or rename one"
                )


def _header(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for _, record in rows for column in record))


def _one_for_each_rater(rows: Rows, named: Sequence[str], name: str) -> Rows:
    """A row may hold a list with a map for each rater, who goes by position if it has no name."""
    lists = list(
        dict.fromkeys(
            column for _, record in rows for column, cell in record.items() if _lists_ratings(cell)
        )
    )
    if named and not matching(named, lists):
        raise UnknownColumn(name, "ratings", named[0], lists)
    if not named and len(lists) > 1:
        raise InputError(
            f"{name}: the ratings could be under {' or '.join(map(repr, lists))}; name the right "
            f"one with {option_for('ratings')}"
        )
    chosen = matching(named, lists) if named else lists
    found: Rows = []
    for where, record in rows if chosen else ():
        shared = {column: cell for column, cell in record.items() if column not in lists}
        for column in chosen:
            maps = record[column] if _lists_ratings(record.get(column)) else []
            for number, given in enumerate(maps, 1):
                own = as_record(given, where)
                has_rater = not own.keys().isdisjoint(NAMES["rater"])
                rater = {} if has_rater else {"rater": f"{column} {number}"}
                found.append((f"{where}, {column} {number}", _joined(shared, own, where) | rater))
    return found or rows


def _lists_ratings(cell: object) -> bool:
    if not isinstance(cell, list) or not all(isinstance(item, dict) for item in cell):
        return False
    return any(_number(value) is not None for item in cell for value in item.values())


def _with_our_names(rows: Rows, named: Mapping[str, Sequence[str]], name: str) -> Rows:
    """A column that the user named takes the place of those with its field's usual names."""
    if not named:
        return rows
    header = _header(rows)
    for field, patterns in named.items():
        for pattern in patterns:
            if not matching([pattern], header):
                raise UnknownColumn(name, field, pattern, header)
    columns = {field: matching(patterns, header) for field, patterns in named.items()}
    replaced = {column for field in named for column in (*columns[field], *NAMES[field])}
    replaced |= _other_names(replaced, [record for _, record in rows])

    def renamed(record: Record, where: str) -> Record:
        ours = {column: cell for column, cell in record.items() if column not in replaced}
        for field, own in columns.items():
            cells = [record[column] for column in own if not _is_blank(record.get(column))]
            if field in ("references", "sources"):
                ours[field] = [text for cell in cells for text in texts(cell, where)]
            elif len(own) == 1:
                ours[field] = record.get(own[0])
            else:
                ours[field] = ("\n\n" if field == "text" else "-").join(map(str, cells))
        return ours

    return [(where, renamed(record, where)) for where, record in rows]


def _other_names(columns: Collection[str], records: Sequence[Record]) -> set[str]:
    """Where columns are named by number, each cell stands under its header as well."""
    numbers = [column for column in records[0] if column.isdecimal()]
    if not set(numbers) & set(columns):
        return set()
    headers = [column for column in records[0] if column and not column.isdecimal()]
    same = {
        (number, header)
        for number in numbers
        for header in headers
        if all(record[number] == record[header] for record in records)
    }
    return {header if number in columns else number for number, header in same}


def _flat(record: Record, where: str) -> Record:
    """Ratings may lie in an object of their own."""
    flat = {name: value for name, value in record.items() if not isinstance(value, dict)}
    for inner in (value for value in record.values() if isinstance(value, dict)):
        flat = _joined(flat, as_record(inner, where), where)
    return flat


def _joined(outer: Record, inner: Record, where: str) -> Record:
    for name, value in inner.items():
        if outer.get(name, value) != value:
            raise InputError(f"{where}: two fields are named '{name}'; rename one")
    return outer | inner


def _check_has_one_reading(records: list[Record], named: Collection[str], name: str) -> None:
    """`model` beside `model_id` is one reading, as both tell the same rows apart."""
    sample = FirstRecords(records[:SAMPLE], name)
    for field in (field for field in ("id", "system", "rater") if field not in named):
        for one, other in combinations(matching(NAMES[field], sample.columns), 2):
            pairs = {(str(record.get(one)), str(record.get(other))) for record in records}
            if any(len(set(side)) < len(pairs) for side in zip(*pairs, strict=True)):
                raise sample.two_readings(f"the {field}", field, one, other)
    if "summary" not in named and (usual := matching(NAMES["summary"], sample.columns)):
        for other in sample.columns:
            is_rival = may_hold_outputs(other) and other not in (*NAMES["text"], "summaries")
            if is_rival and sample.holds_phrases(other) and sample.differ(usual[0], other):
                raise sample.two_readings("the rated summary", "summary", usual[0], other)


def _with_one_system(rows: Rows) -> Rows:
    """A benchmark for detectors has a summary and a label in each row, and names no system. Where
    an id comes twice, a column for the system must have been missed."""
    header = _header(rows)
    if matching([*NAMES["system"], "item"], header) or not matching(NAMES["summary"], header):
        return rows
    if not (ids := matching(NAMES["id"], header)):
        return [(where, row | {"id": n, "system": "all"}) for n, (where, row) in enumerate(rows, 1)]
    are_distinct = len({str(record.get(ids[0])) for _, record in rows}) == len(rows)
    return [(where, record | {"system": "all"}) for where, record in rows] if are_distinct else rows


def _columns_of_numbers(
    records: list[Record], name: str, described: Collection[str]
) -> Iterator[str]:
    """A sheet of ours has no other columns. Another table may describe its rows in words."""
    is_sheet = "item" in records[0]
    for column in dict.fromkeys(key for record in records for key in record):
        if column in described or (column.endswith(" id") and not is_sheet):
            continue
        values = [record[column] for record in records if not _is_blank(record.get(column))]
        commas = [value.strip() for value in values if isinstance(value, str) and "," in value]
        if commas and all(map(_THOUSANDS.fullmatch, commas)):
            raise InputError(
                f"{name}: in the column '{column}', the comma of {commas[0]} may mark thousands or "
                "decimals; write the numbers without commas"
            )
        answers = [value for value in values if _answer(value) is not None]
        numbers = {_number(value) for value in values} - {None}
        if answers and not numbers <= {0, 1}:
            raise InputError(
                f"{name}: the column '{column}' has {answers[0]!r} among numbers other than 0 and 1"
            )
        if values and not numbers and not is_sheet:
            warn(f"{name}: the column '{column}' has no single number in a cell, and is left out")
        else:
            yield column


def _judgment(where: str, record: Record, columns: Collection[str]) -> Judgment:
    def cell(field: str) -> object:
        return next((record[name] for name in NAMES[field] if record.get(name) is not None), None)

    name, system, item, rater = (
        "" if cell(field) is None else as_id(cell(field), where)
        for field in ("id", "system", "item", "rater")
    )
    if not item and not (name and system):
        wanted = "item" if "item" in record else "system" if name else "id"
        hint = "" if wanted == "item" else f"; name its column with {option_for(wanted)}"
        raise InputError(f"{where}: has no {wanted}; its fields are {listed(record)}{hint}")
    numbers = {column: _number(record.get(column)) for column in columns}
    for column, number in numbers.items():
        if number is None and not _is_blank(record.get(column)):
            raise InputError(
                f"{where}: '{column}' must be a number or blank, not {str(record[column])[:40]!r}"
            )
    written = cell("summary")
    if isinstance(written, list):
        written = "\n".join(texts(written, where))
    summary = None if written is None else str(written).strip()
    return Judgment(where, name, system, item.lower(), summary, rater, numbers, record)


def _is_blank(value: object) -> bool:
    return value is None or str(value).strip().lower() in _BLANK


def _answer(value: object) -> float | None:
    return _ANSWERS.get(str(value).strip().lower())


def _number(value: object) -> float | None:
    """Yes and no are 1 and 0, and a comma is a decimal comma."""
    if (answer := _answer(value)) is not None:
        return answer
    if "_" in str(value):  # which Python would skip
        return None
    try:
        number = float(str(value).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
