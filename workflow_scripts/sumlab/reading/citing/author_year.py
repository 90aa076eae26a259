"""Marks that give authors and a year: Och et al. (1999), (Och and Ney, 2000a, b; Lee 2001)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from sumlab.reading.papers.anchors import Anchor
from sumlab.reading.papers.entries import YEAR, Entry

_ONE_YEAR = rf"{YEAR}(?:[a-z]\b(?:, ?[a-z]\b(?![.'’] ?\w| \w))*)?(?!\d)"
_YEARS = re.compile(rf"(?<![\d–/-]){_ONE_YEAR}(?:(?:[,;] ?|,? and ){_ONE_YEAR})*")
# What stands between the names and the year, such as `'s (` or `, `.
_BEFORE_THE_YEAR = re.compile(r"(?:['’]s?)?[ ,.]*(?P<bracket>[(\[])? ?$")
# As in `Och's decoder (1999)`.
_OWNED = re.compile(r"['’]s? (?:[\w-]+ ){1,3}(?P<bracket>[(\[])$")
_OTHERS = re.compile(r",? ?\b(?:et\.? ?al?|(?:and|&) (?:his |her )?(?:colleagues|co-?workers))\W*$")
_AFTER_THE_YEAR = re.compile(r"(?:[,:] ?(?:pp?\.? ?)?\d+(?:[–-]\d+)?)? ?[)\]]")
_WORD = re.compile(r"[^\s,;:()\[\]&]+|[,;:()\[\]&]")
_JOINERS = ("and", "&", ",", "und", "et")
_PARTICLES = ("van", "von", "de", "der", "den", "del", "di", "da", "la", "le", "im", "ter", "ten")
_REACH = 130  # characters before a year
_SAME_NAME = 82  # a scan misreads a letter, and a PDF loses an accent


class _Name(NamedTuple):
    start: int
    letters: str
    follows_and: bool


def folded(text: str) -> str:
    """Only letters and digits, in lower case and without accents."""
    decomposed = unicodedata.normalize("NFKD", text.casefold()).replace("ı", "i")
    return re.sub(r"[\W_ˇˆ]", "", decomposed)


class AuthorsAndYears:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._surnames = [
            [folded(name.split()[-1]) for name in entry.authors if name.strip()]
            for entry in entries
        ]
        self._by_year: dict[str, list[int]] = {}
        for at, entry in enumerate(entries):
            if self._surnames[at]:
                self._by_year.setdefault(entry.year[:4], []).append(at)

    def marks_in(self, text: str) -> Iterator[tuple[Anchor, bool]]:
        """Each with whether one of its years fits several entries."""
        for years in _YEARS.finditer(text):
            offset = max(years.start() - _REACH, 0)
            before = text[offset : years.start()]
            link = _OWNED.search(before) or _BEFORE_THE_YEAR.search(before)
            assert link is not None
            before = before[: link.start()]
            others = _OTHERS.search(before)
            if not others and link[0].startswith("."):  # as in a bibliography
                continue
            names = _names_at_the_end(before[: others.start()] if others else before)
            start, targets, is_ambiguous = years.start(), list[int](), False
            for year in _each_year(years[0]):
                first, found = self._best(names, bool(others), year, bool(link["bracket"]))
                start = min(start, offset + first) if found else start
                targets += found
                is_ambiguous = is_ambiguous or len(found) > 1
            if targets:
                closing = _AFTER_THE_YEAR.match(text, years.end()) if link["bracket"] else None
                start = years.start() - 1 if link.re is _OWNED else start
                yield Anchor(start, (closing or years).end(), tuple(targets)), is_ambiguous

    def _best(
        self, names: list[_Name], has_others: bool, year: str, is_narrative: bool
    ) -> tuple[int, list[int]]:
        """Where the names start, and the entries that fit them best. The first capitalized words
        may be no names, as in `Following Och (1999)`."""
        dated = self._by_year.get(year[:4], [])
        dated = [at for at in dated if not year[4:] or self._entries[at].year[4:] in ("", year[4:])]
        for skipped, name in enumerate(names):
            fits = {at: self._fit(names[skipped:], has_others, year, at) for at in dated}
            if name.follows_and and not is_narrative:
                break  # a second author
            if best := max(fits.values(), default=0):
                return name.start, [at for at, fit in fits.items() if fit == best]
        return 0, []

    def _fit(self, names: list[_Name], has_others: bool, year: str, at: int) -> float:
        first, *coauthors = self._surnames[at]
        likeness = fuzz.ratio(names[0].letters, first)
        if likeness < (_SAME_NAME if len(first) > 4 else 100):
            return 0
        named = sum(
            any(fuzz.ratio(name.letters, other) >= _SAME_NAME for other in coauthors)
            for name in names[1:]
        )
        if names[1:] and not named:
            return 0
        has_its_form = len(coauthors) > max(named, 1) if has_others else len(coauthors) == named
        has_its_letter = self._entries[at].year == year
        return likeness + 20 * named + 10 * has_its_form + 15 * has_its_letter


def _each_year(years: str) -> Iterator[str]:
    """In `2000a, b`, the letter stands for a year of its own."""
    last = ""
    for year, letter in re.findall(rf"({YEAR})?([a-z]\b)?", years.replace("and", "")):
        last = year or last
        if year or letter:
            yield last + letter


def _names_at_the_end(text: str) -> list[_Name]:
    words, names = list(_WORD.finditer(text)), list[_Name]()
    for at in reversed(range(len(words))):
        word = words[at][0]
        if re.match(r"[\"“‘']?(?:d['’])?[^\W\d_]", word) and not word.islower():
            before = [each[0] for each in words[max(at - 2, 0) : at]]
            follows_and = len(before) == 2 and before[1] in ("and", "&") and before[0].istitle()
            if len(letters := folded(word)) > 1:
                names.append(_Name(words[at].start(), letters, follows_and))
        elif word in _PARTICLES and names:
            names[-1] = names[-1]._replace(start=words[at].start())
        elif not (word in _JOINERS and names):
            break
    return names[::-1]
