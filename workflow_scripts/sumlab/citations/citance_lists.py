"""A paper's citances, in the forms that a user is likely to have them."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from sumlab.clscisumm.citance_files import read_citances
from sumlab.core.documents import Query
from sumlab.core.errors import InputError, listed
from sumlab.reading.columns import Record
from sumlab.reading.contents import Repairs
from sumlab.reading.files import as_text, read_bytes, uncompressed
from sumlab.reading.papers.scisumm_xml import without_markup
from sumlab.reading.records import (
    SUFFIXES,
    as_record,
    json_records,
    read_records,
    starts_as_json,
    texts,
)

MAX_CITANCES = 2_000
CITANCE_COLUMNS = (
    "citation text clean",
    "citation text",
    "citance",
    "text",
    "clean text",
    "raw text",
)


def read_single_citances(path: Path, repairs: Repairs, encoding: str | None = None) -> list[Query]:
    """One a line, a table or JSON Lines with a text column, or a CL-SciSumm annotation file."""
    found = []
    is_table = uncompressed(path).suffix.lower() in SUFFIXES
    data = b"" if is_table else read_bytes(path)
    is_of_the_task = re.match(rb"(\xef\xbb\xbf)?\s*Cita\w+ Number:", data)  # which has its repairs
    whole = "" if is_of_the_task else as_text(data, path, encoding)
    if is_table or starts_as_json(whole):
        records = (
            read_records(path, CITANCE_COLUMNS, encoding=encoding)
            if is_table
            else json_records(whole, str(path))
        )
        for place, record in _one_citance_each(records):
            if not any(column in record for column in CITANCE_COLUMNS):
                raise InputError(
                    f"{path}, {place}: no 'text' or 'citance' field among {listed(record)}"
                )
            text = next((record[column] for column in CITANCE_COLUMNS if record.get(column)), "")
            name = record.get("id", record.get("citance number", ""))
            marker = record.get("marker") or record.get("citation marker") or ""
            if cleaned := " ".join(without_markup(str(text)).split()):
                found.append((str(name), cleaned, str(marker)))
            else:
                repairs.dropped(path, place, "empty citance")
    elif is_of_the_task:
        found = [
            (c.query.number, c.query.text, c.query.marker) for c in read_citances(path, repairs)
        ]
    else:
        found = [("", line.strip(), "") for line in whole.split("\n") if line.strip()]
    if not 0 < len(found) <= MAX_CITANCES:
        raise InputError(
            f"{path}: holds {len(found)} citances; 1 to {MAX_CITANCES:,} can be linked"
        )
    return [
        Query(str(number), text, marker=marker, number=name or str(number))
        for number, (name, text, marker) in enumerate(found, 1)
    ]


def _one_citance_each(records: Iterable[tuple[str, Record]]) -> Iterator[tuple[str, Record]]:
    """Semantic Scholar gives `data`, a list of citing papers that each have `contexts`."""
    for place, record in records:
        if isinstance(record.get("data"), list):
            places = (f"{place}, item {number}" for number in count(1))
            yield from _one_citance_each(
                (p, as_record(item, p)) for p, item in zip(places, record["data"], strict=False)
            )
        elif record.keys() & {"contexts", "contextswithintent", "citingpaper"}:
            items = record.get("contextswithintent") or []
            intended = [as_record(item, place).get("context") for item in items]
            found = texts(record.get("contexts") or intended, place)
            yield from ((place, {"text": text}) for text in found)
        else:
            yield place, record
