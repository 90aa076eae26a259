"""CL-SciSumm's citance files: `.ann.txt` records, and CSV for the test set, its gold and runs."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sumlab.core.documents import Document, Link, Query
from sumlab.core.errors import InputError, unknown
from sumlab.reading.contents import Repairs
from sumlab.reading.delimited import Row, plain_name, read_rows
from sumlab.reading.files import read_bytes
from sumlab.reading.mixed_encodings import encoding_of, read_repaired
from sumlab.reading.papers.scisumm_xml import marked_sids, without_markup

FACETS = ("aim", "hypothesis", "implication", "method", "result")

_RECORD = re.compile(r"(?=Cita(?:nce|tion) Number\s*:)")
# ` | ` also occurs inside text, so only a known field name starts a field.
_FIELD = re.compile(
    r"(?:^|\|)\s*(Cita(?:nce|tion) Number|Reference (?:Article|Offset|Text)|Citing Article"
    r"|Citation (?:Marker Offset|Marker|Offset|Text)|Discourse Facet|Annotator)\s*:"
)
_TIDY_OFFSETS = re.compile(r"\[?\s*('?)\d+\1(\s*,\s*\1\d+\1)*\s*\]?")
_TIDY_FACET = re.compile(r"(Aim|Hypothesis|Implication|Method|Results?)_Citation")


@dataclass(frozen=True)
class Citance:
    """One record: the query and, where the file gives them, the cited sids and facets."""

    query: Query
    sids: tuple[str, ...]
    facets: tuple[str, ...]
    cited_text: str
    annotator: str
    place: str

    def link(self, document: Document, path: Path, repairs: Repairs) -> Link:
        for sid in self.sids:
            if sid not in document.sids:
                repairs.dropped(path, self.place, f"the paper has no sentence {sid}")
        positions = sorted(document.sids.index(sid) for sid in self.sids if sid in document.sids)
        return Link(self.query.id, tuple(positions), self.facets, self.annotator)


def read_citances(path: Path, repairs: Repairs) -> list[Citance]:
    records = _csv_records(path) if path.suffix.lower() == ".csv" else _text_records(path)
    citances = []
    seen: Counter[str] = Counter()
    for place, fields in records:
        citance = _citance(fields, path, place, repairs)
        query = citance.query
        seen[query.id] += 1
        if seen[query.id] > 1:
            citance = replace(citance, query=replace(query, id=f"{query.id}-{seen[query.id]}"))
        citances.append(citance)
    return citances


def _text_records(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    for number, record in enumerate(_RECORD.split(read_repaired(path))[1:], 1):
        _, *parts = _FIELD.split(record)
        names = (
            plain_name(name).replace("citation number", "citance number") for name in parts[::2]
        )
        values = (value.strip("| \t\n") for value in parts[1::2])
        yield f"record {number}", dict(zip(names, values, strict=True))


def citance_rows(path: Path, strict: bool = True) -> Iterator[Row]:
    """The rows of one of the shared task's CSV files."""
    wanted, encoding = "a Citing Article column", encoding_of(read_bytes(path))
    return read_rows(path, lambda names: "citing article" in names, wanted, strict, encoding)


def _csv_records(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    return ((f"line {row.line}", row.cells) for row in citance_rows(path))


def _citance(fields: dict[str, str], path: Path, place: str, repairs: Repairs) -> Citance:
    source = fields.get("citation text", "")
    citing = re.sub(r"\.(xml|txt)$", "", fields.get("citing article", ""))
    # Citance numbers differ between the input and the gold files; the words do not.
    letters = re.sub(r"[^a-z]", "", without_markup(source).lower())
    marker = fields.get("citation marker", "")
    query = Query(
        f"{citing}:{hashlib.sha256(letters.encode()).hexdigest()[:8]}",
        without_markup(fields.get("citation text clean") or source).replace("\n", " "),
        citing,
        "" if marker == "NA" else marker,
        fields.get("citance number", "").removesuffix(".0"),
        source,
    )
    return Citance(
        query,
        _sids(fields, path, place, repairs),
        _facets(fields.get("discourse facet", ""), path, place, repairs),
        without_markup(fields.get("reference text", "")),
        fields.get("annotator", ""),
        place,
    )


def _sids(fields: dict[str, str], path: Path, place: str, repairs: Repairs) -> tuple[str, ...]:
    offsets = fields.get("reference offset", "")
    sids = re.findall(r"(?<![\d.])x?\d+", offsets)
    marked = marked_sids(fields.get("reference text", ""))
    if marked and not sids:
        repairs.repaired(path, place, f"offsets {offsets!r}; took the sids of the reference text")
        sids = marked
    elif sids and not _TIDY_OFFSETS.fullmatch(offsets):
        repairs.repaired(path, place, "stray or missing quotes in the offsets")
    if marked and set(marked) != set(sids):
        repairs.repaired(path, place, "offsets and reference text disagree; the offsets win")
    return tuple(dict.fromkeys(sids))


def _facets(cell: str, path: Path, place: str, repairs: Repairs) -> tuple[str, ...]:
    facets = set()
    for name in re.findall(r"[^\W\d_]+", cell.lower()):
        if name not in ("citation", "facet", "na"):
            facet = name if name in FACETS else name.removesuffix("s")
            if facet not in FACETS:
                raise InputError(f"{path}, {place}: {unknown('facet', name, FACETS)}")
            facets.add(facet)
    if facets and re.search(r"\w", _TIDY_FACET.sub("", cell)):
        repairs.repaired(path, place, "facet spelling unified")
    return tuple(sorted(facets))
