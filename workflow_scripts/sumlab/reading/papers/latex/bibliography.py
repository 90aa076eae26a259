"""A manuscript's entries: from its .bib files, or else from its .bbl or its own \\bibitem's."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import bibtexparser
import regex
from bibtexparser.middlewares import names

from sumlab.reading.papers.bibliographies import written
from sumlab.reading.papers.entries import Entry, doi_in, parsed, year_in
from sumlab.reading.papers.latex.source import GROUP, Folder
from sumlab.reading.papers.latex.wording import Wording

_NAMED_FILES = re.compile(r"\\(?:bibliography|addbibresource)\s*(?:\[[^\]]*\])?\{([^{}]+)\}")
LIST = re.compile(r"\\begin\{thebibliography\}.*?(?:\\end\{thebibliography\}|\Z)", re.DOTALL)
_ITEM = regex.compile(
    rf"(?(DEFINE){GROUP})\\bibitem\s*(?:\[(?:[^\]{{}}]|(?&group))*\])?[\s%]*\{{(?P<key>[^{{}}]+)\}}"
    r"(?P<text>.*?)(?=\\bibitem\b|\\end\{thebibliography\}|\Z)",
    regex.DOTALL,
)
# The first argument of these names a field, or gives a link's address.
_FIELD_NAME = re.compile(r"\\(?:bibinfo|bibfield|href)\s*\{[^{}]*\}|\\penalty\d+")
_COMMENT = re.compile(r"(?<!\\)%\s*\n")
_OF_BIBLATEX = re.compile(r"\\entry\{([^{}]+)\}(.*?)\\endentry", re.DOTALL)
_VENUES = ("journal", "journaltitle", "booktitle", "publisher", "school", "institution")


class Bibliography:
    """A .bib file may hold thousands of works, so only those that are cited become entries."""

    def __init__(self, source: str, folder: Folder) -> None:
        self.entries: list[Entry] = []
        self._source, self._folder = source, folder
        self._places: dict[str, int | None] = {}

    def place_of(self, key: str) -> int | None:
        if key not in self._places:
            fields = self._fields.get(key.lower())
            entry = _from_fields(key, fields) if fields else self._typeset.get(key)
            self._places[key] = len(self.entries) if entry else None
            self.entries += [entry] if entry else []
            if not entry and (self._fields or self._typeset):
                self._folder.problems.append(f"\\cite{{{key}}}: the bibliography has no such key")
        return self._places[key]

    @cached_property
    def _fields(self) -> dict[str, dict[str, str]]:
        """By key. BibTeX ignores a key's case, and takes the first of two entries."""
        logging.getLogger("bibtexparser").setLevel(logging.ERROR)
        found: dict[str, dict[str, str]] = {}
        for name in ",".join(_NAMED_FILES.findall(self._source)).split(","):
            text = name and self._folder.read(name.strip(), ".bib", is_needed=not self._typeset)
            for entry in self._parsed(name, text):
                fields = {field.key.lower(): str(field.value) for field in entry.fields}
                found.setdefault(entry.key.lower(), fields)
        return found

    def _parsed(self, name: str, text: str) -> Iterator[Any]:
        library = bibtexparser.parse_string(text)
        yield from library.entries
        for block in library.failed_blocks:
            if isinstance(block.ignore_error_block, bibtexparser.model.Entry):
                yield block.ignore_error_block  # only a key or a field is repeated
            elif block.ignore_error_block is None:
                line = (block.start_line or 0) + 1
                self._folder.problems.append(f"'{name}', line {line}: a broken entry is left out")

    @cached_property
    def _typeset(self) -> dict[str, Entry]:
        own = "".join(LIST.findall(self._source))
        text = own or self._folder.read(f"{self._folder.manuscript.stem}.bbl", "", is_needed=False)
        entries = [_from_item(item["key"].strip(), item["text"]) for item in _ITEM.finditer(text)]
        entries += [_from_biblatex(key, fields) for key, fields in _OF_BIBLATEX.findall(text)]
        return {entry.key: entry for entry in entries}


def _plain(latex: str) -> str:
    latex = _FIELD_NAME.sub("", latex)
    return " ".join(Wording().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)).split())


def _from_fields(key: str, fields: dict[str, str]) -> Entry:
    people = names.split_multiple_persons_names(fields.get("author") or fields.get("editor", ""))
    parts = (names.parse_single_name_into_parts(person, strict=False) for person in people)
    authors = tuple(_plain(" ".join(part.von + part.last)) for part in parts)
    title, year = _plain(fields.get("title", "")), fields.get("year") or fields.get("date", "")[:4]
    venue = _plain(next((fields[name] for name in _VENUES if name in fields), ""))
    doi = doi_in(f"{fields.get('doi', '')} {fields.get('url', '')}".replace("\\", ""))
    reference = written(authors, year_in(year), title, venue)
    return Entry(key, reference, title, doi, authors, year_in(year))


def _from_item(key: str, latex: str) -> Entry:
    blocks = [_plain(block) for block in _COMMENT.sub("", latex).split(r"\newblock")]
    entry = parsed(key, " ".join(blocks))
    # Most styles give the authors a block, and the title the next.
    title = blocks[1].rstrip(".") if len(blocks) > 2 else entry.title
    return replace(entry, title=title, doi=doi_in(latex.replace("\\_", "_").replace("}", " ")))


def _from_biblatex(key: str, latex: str) -> Entry:
    found = regex.finditer(rf"\\field\{{(?P<name>\w+)\}}{GROUP}", latex, regex.DOTALL)
    fields = {field["name"]: field["group"][1:-1] for field in found}
    authors = re.split(r"\\name\{(?!author)|\\strng", latex)[0]
    families = (name["group"] for name in regex.finditer(rf"family={GROUP}", authors))
    doi = re.search(r"\\verb\{doi\}\s*\\verb (\S+)", latex)
    people = " and ".join(families).replace(r"\bibnamedelima", "")
    return _from_fields(key, fields | {"author": people, "doi": doi[1] if doi else ""})
