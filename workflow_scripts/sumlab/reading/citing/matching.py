"""Whether an entry of a bibliography stands for a paper, by its DOI or its title."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from rapidfuzz import fuzz

from sumlab.reading.citing.author_year import folded
from sumlab.reading.citing.citations import Citation
from sumlab.reading.citing.manuscript import Manuscript
from sumlab.reading.papers.entries import YEAR, Entry

# A title in a reference starts and ends at one of these. A colon may lead to a subtitle.
_BETWEEN_PARTS = re.compile(rf"([.,;?!\"“”()\[\]]|(?<=[A-Z.]):|\b{YEAR}[a-z]?\b:?)")
_SAME_DOI, _SAME_TITLE = 101.0, 100.0
_NEAR_TITLE = 90  # misprints, and a scan's misread letters
_DISTINCT_TITLE = 25  # letters; many works are called `Deep learning`
_LINES_UP_TO_THE_TITLE = 12
_PIECE = 12  # letters of a title
_NUMERAL = re.compile(r"\b(?:\d+|II|III|IV)\b")


def likeness(entry: Entry, paper: Manuscript) -> float:
    """0 where the entry is another work. The larger, the surer."""
    if paper.doi and (entry.doi == paper.doi or _has_the_doi(entry.reference, paper.doi)):
        return _SAME_DOI
    return _likeness_of_titles(entry, paper) or _NEAR_TITLE * _opens_with_its_title(paper, entry)


def _has_the_doi(reference: str, doi: str) -> bool:
    """The end of a line may have broken it."""
    _, found, rest = "".join(reference.lower().split()).partition(doi)
    return bool(found) and not re.match(r"[^\w]?\w", rest)


def _opens_with_its_title(paper: Manuscript, entry: Entry) -> bool:
    """Plain text has no marked title, and a PDF's largest type may be the journal's name."""
    title, taken = _folded(entry.title), _folded(paper.document.title)
    # What was taken for its title may go on with its authors. Otherwise it is a longer title.
    has_authors = any(
        _folded(name) in taken.replace(title, "") for name in entry.authors[:1] if name[3:]
    )
    if len(title) < _DISTINCT_TITLE or (title in taken and not has_authors):
        return False
    lines = paper.front.split("\n") if paper.front else paper.document.sentences
    first = [_folded(line) for line in lines[:_LINES_UP_TO_THE_TITLE]]
    return any(title in accumulate(first[at:]) for at in range(len(first)))


def _likeness_of_titles(entry: Entry, paper: Manuscript) -> float:
    title, front = _folded(paper.document.title), _folded(paper.front)
    if fuzz.partial_ratio(title, _folded(entry.reference), score_cutoff=_NEAR_TITLE - 10) == 0:
        return 0
    printed = max(_titles_in(entry), key=lambda each: fuzz.ratio(folded(each), title))
    ratio = fuzz.ratio(folded(printed), title)
    has_another_doi = bool(entry.doi and paper.doi)  # as a preprint has
    if ratio == _SAME_TITLE and len(title) >= _DISTINCT_TITLE and not has_another_doi:
        return ratio
    if ratio < (_SAME_TITLE if has_another_doi else _NEAR_TITLE):
        return 0
    first_author = "".join(map(_folded, entry.authors[:1]))
    is_by_others = front and first_author and fuzz.partial_ratio(first_author, front) < 80
    return 0 if is_by_others or _differ_in_a_word(printed, paper.document.title) else ratio


def matching_paper(entry: Entry, papers: Sequence[Manuscript]) -> Manuscript | None:
    """The paper that an entry stands for, by its DOI or else by its title."""
    best = max(papers, key=lambda paper: likeness(entry, paper), default=None)
    return best if best and likeness(entry, best) else None


def entries_for(paper: Manuscript, citing: Manuscript) -> list[Entry]:
    """An entry with a title much like the paper's loses to one with the very title."""
    found = [(min(likeness(entry, paper), _SAME_TITLE), entry) for entry in citing.entries]
    best = max((value for value, _ in found), default=0)
    return [entry for value, entry in found if value == best > 0]


def citations_of(entries: Sequence[Entry], citing: Manuscript) -> list[tuple[Citation, str]]:
    """The sentences that cite these entries, each with its mark as printed."""
    found: dict[str, tuple[Citation, str]] = {}
    for citation in citing.citations if entries else ():
        for start, end, cited in citation.marks:
            if any(entry in entries for entry in cited):
                found.setdefault(citation.text, (citation, citation.text[start:end].strip()))
    return list(found.values())


_folded = lru_cache(maxsize=2**16)(folded)


def _titles_in(entry: Entry) -> list[str]:
    """Its title may have commas and full stops, so any few parts in a row may be it."""
    parts = _BETWEEN_PARTS.split(entry.reference)  # every second one is a sign or a year
    runs = (parts[at : at + count] for at in range(0, len(parts), 2) for count in range(1, 15))
    return [entry.title, *map("".join, runs)]


def _differ_in_a_word(one: str, other: str) -> bool:
    """As `Part I` from `Part II`, `for English` from `for Spanish`, or `Unsupervised` from
    `Supervised`. A misprint changes a letter or two, and a short word is easily left out."""

    def lacks_a_word(title: str, of: str) -> bool:
        words = (folded(word) for word in re.split(r"[\s-]", of))
        own = [folded(word) for word in re.split(r"[\s-]", title)]
        return any(
            fuzz.partial_ratio(word, folded(title)) < 75
            or any(word == prefix + each for each in own for prefix in ("un", "non", "semi"))
            for word in words
            if len(word) > 4
        )

    if folded(one) == folded(other):
        return False
    has_other_numbers = _NUMERAL.findall(one) != _NUMERAL.findall(other)
    return has_other_numbers or lacks_a_word(one, other) or lacks_a_word(other, one)


class TitleIndex:
    """Spares comparing every entry of a large folder with every paper. A misprint leaves some
    pieces of a title whole."""

    def __init__(self, papers: Sequence[Manuscript]) -> None:
        self._places: dict[str, list[int]] = {}
        self._always: list[int] = []
        for at, paper in enumerate(papers):
            start = paper.front or " ".join(paper.document.sentences[:2])
            title = folded(paper.document.title) or folded(start)[: 2 * _PIECE]
            pieces = [title[k : k + _PIECE] for k in range(0, len(title) - _PIECE + 1, _PIECE)]
            self._always += [at] if len(pieces) < 2 else []
            for key in filter(None, [paper.doi, *pieces]):
                self._places.setdefault(key, []).append(at)

    def candidates(self, entries: Sequence[Entry]) -> list[int]:
        """The places of the papers that these entries may stand for."""
        text = folded(" ".join(entry.reference for entry in entries))
        keys = {text[k : k + _PIECE] for k in range(len(text))} | {entry.doi for entry in entries}
        found = {at for key in keys for at in self._places.get(key, ())}
        return sorted(found.union(self._always))
