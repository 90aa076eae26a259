"""A paper with what it cites."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sumlab.core.documents import Document
from sumlab.reading import papers
from sumlab.reading.citing.citations import Citation, Passage, Problem, citations_in
from sumlab.reading.contents import Repairs
from sumlab.reading.files import as_text
from sumlab.reading.papers.anchors import without_anchors
from sumlab.reading.papers.entries import Entry
from sumlab.reading.papers.prose import Prose, with_paragraphs
from sumlab.text.sentences import split_sentences

NO_BIBLIOGRAPHY = "found no bibliography, so its citations cannot be followed"
_CITING_ASIDES = ("caption", "note")


@dataclass
class Manuscript:
    path: Path
    document: Document
    entries: Sequence[Entry] = ()
    citations: Sequence[Citation] = ()  # those of captions and notes come last
    doi: str = ""
    front: str = field(default="", repr=False)  # how it starts, with its authors
    faults: Sequence[Problem] = ()

    @property
    def problems(self) -> list[str]:
        return [f"{self.path}: {fault.text}" for fault in self.faults]


def from_file(
    path: Path, data: bytes, repairs: Repairs, language: str, encoding: str | None = None
) -> Manuscript:
    if papers.is_latex(path, data, encoding):
        from sumlab.reading.papers import latex

        prose: Prose | Document = latex.read(as_text(data, path, encoding), path, encoding)
    else:
        prose = papers.read_prose(path, data, repairs, encoding)
    return from_prose(papers.paper_id(path), prose, path, repairs, language)


def from_prose(
    name: str, prose: Prose | Document, file: Path, repairs: Repairs, language: str
) -> Manuscript:
    if isinstance(prose, Document):
        return Manuscript(file, prose, faults=[Problem(NO_BIBLIOGRAPHY)])
    document, paragraphs = with_paragraphs(name, prose, file, repairs, language)
    passages = [Passage(*paragraph) for paragraph in paragraphs]
    asides = (" ".join(text.split()) for kind, text in prose.asides if kind in _CITING_ASIDES)
    passages += [
        Passage("", text, split_sentences(without_anchors(text), language))
        for text in dict.fromkeys(asides)
    ]
    citations: list[Citation] = []
    faults = [Problem(NO_BIBLIOGRAPHY)]
    if prose.entries or prose.has_only_anchors:
        citations, found = citations_in(passages, prose.entries, prose.has_only_anchors)
        faults = found if prose.entries else faults
    faults = [*map(Problem, prose.problems), *faults]
    return Manuscript(file, document, prose.entries, citations, prose.doi, prose.front, faults)
