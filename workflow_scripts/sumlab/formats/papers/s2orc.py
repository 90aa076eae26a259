"""S2ORC's JSON, as released in 2019 and 2020 and as doc2json writes it."""

from typing import Any

from sumlab.core.errors import InputError
from sumlab.formats.papers.prose import ABSTRACT, Prose
from sumlab.formats.records import Record

_PARSES = ("pdf parse", "grobid parse", "latex parse")


def is_s2orc(record: Record) -> bool:
    return isinstance(record.get("body text"), list) or any(key in record for key in _PARSES)


def read(record: Record, where: str) -> Prose:
    try:
        parses = [
            record[key] for key in _PARSES if record.get(key) and record[key].get("body_text")
        ]
        parse: Any = (
            parses[0]
            if parses
            else {"body_text": record.get("body text", [] if is_s2orc(record) else None)}
        )
        metadata = record.get("metadata") or {}
        abstract = parse.get("abstract") or record.get("abstract") or metadata.get("abstract") or []
        parts = [{"text": abstract}] if isinstance(abstract, str) else abstract
        paragraphs = [(ABSTRACT, part["text"]) for part in parts]
        paragraphs += [(part.get("section") or "", part["text"]) for part in parse["body_text"]]
        title = record.get("title") or metadata.get("title") or ""
        return Prose(_text(title), [(_text(section), _text(text)) for section, text in paragraphs])
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{where}: not S2ORC JSON, which has a body_text list of {{text, section}}"
        ) from error


def _text(value: str) -> str:
    return value.encode(errors="replace").decode()
