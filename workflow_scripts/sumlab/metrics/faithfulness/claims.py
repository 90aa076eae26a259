"""What a sentence claims of one of the papers that it cites."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple
from unicodedata import normalize

from sumlab.text.citation_marks import MARKER
from sumlab.text.language import Language

Span = tuple[int, int]
_FEWEST_TERMS = 2  # with fewer before it, a mark is the subject: `Recently, Li (2020) showed`
_TERMS_OF_A_CLAUSE = 5  # fewer may only name a thing: `The Adam optimizer [1], which`
_MOST_BREAKS = 24
_NAMES_AUTHORS = re.compile(r"\bet al\.?\s*$")
_AUTHORS_THEN_YEAR = re.compile(r"[^\W\d_][^()\[\]]*[(\[]")
_CONJUNCTION = r"(?:and|or|but|while|whereas|although|though|so|as well as)\b"
_BREAK = re.compile(rf"\s*[,;:]\s+(?:{_CONJUNCTION})?|\s+{_CONJUNCTION}")
_NEW_CLAUSE = re.compile(rf"\s*(?:;|,\s*{_CONJUNCTION})")
# What a mark leaves behind: `(see )`, `(e.g., ; )`, and the space before a full stop.
_EMPTY_BRACKETS = re.compile(r"[(\[](?:[\s,;–-]|see|also|e\.g\.|cf\.|refs?\b\.?)*[)\]]", re.I)
_LOOSE_SPACE = re.compile(r"\s+(?=[,;:.!?)](?:\s|$))")


class Claim(NamedTuple):
    text: str  # without citation marks
    papers: int = 0  # how many are cited for it together; none for a summary's sentence


def claim_at(sentence: str, marks: Sequence[Span], own: Span, language: Language) -> str:
    """The part of a sentence that one of its marks stands for. Marks in a row share a part."""
    groups = _in_a_row(sentence, sorted({*marks, own}), language)
    start = 0
    for (first, last), following in pairwise([*groups, (len(sentence), len(sentence))]):
        before, after = sentence[start:first], sentence[last : following[0]]
        is_subject = _is_subject(before, sentence[first:last], language)
        end = _end_of_own_part(before, after, is_subject, (first, last) == groups[-1], language)
        if first <= own[0] <= last:
            part = _cleaned(f"{before} {after[:end]}")
            return part if language.terms(part) else _without(sentence, groups)
        start = last + end
    raise AssertionError("a mark lies in one of the groups")


def claim_of_citance(text: str, marker: str, language: Language) -> Claim:
    """For a citance that comes as plain text. `marker` is the cited paper's own, if it is known."""
    marks = [found.span() for found in MARKER.finditer(text)]
    clues = set(language.words(marker))
    fits = [len(clues & set(language.words(text[slice(*mark)]))) for mark in marks]
    if not any(fits) and marker and text.count(marker) == 1:  # in another style, such as raised
        own = text.index(marker), text.index(marker) + len(marker)
        return Claim(claim_at(text, marks, own, language), _papers_in(marker))
    if not any(fits):
        cited = sum(_papers_in(text[slice(*mark)]) for mark in marks)
        return Claim(_without(text, marks), max(cited, 1))
    own = marks[fits.index(max(fits))]
    cited = sum(_papers_in(text[slice(*mark)]) for mark in marks_with(text, marks, own, language))
    return Claim(claim_at(text, marks, own, language), cited)


def marks_with(sentence: str, marks: Sequence[Span], own: Span, language: Language) -> list[Span]:
    """Those in a row with one mark, and itself."""
    first, last = next(g for g in _in_a_row(sentence, marks, language) if g[0] <= own[0] <= g[1])
    return [mark for mark in marks if first <= mark[0] <= last]


def shares_of(claim: Claim, language: Language) -> Iterator[str]:
    """The whole claim, and each run of its phrases that is enough for one of several papers."""
    yield claim.text
    if claim.papers < 2:
        return
    breaks = [found.span() for found in _BREAK.finditer(claim.text)][:_MOST_BREAKS]
    edges = [(0, 0), *breaks, (len(claim.text), len(claim.text))]
    # The phrases of a list are seldom equally long, so a little less than an even share will do.
    fewest = max(len(language.terms(claim.text)) / (claim.papers + 1), _FEWEST_TERMS)
    for (_, start), (end, _) in combinations(edges, 2):
        if len(language.terms(share := claim.text[start:end].strip())) >= fewest:
            yield share


def _is_subject(before: str, mark: str, language: Language) -> bool:
    """Then its claim follows it, as in `Li (2020) showed` and `Li et al. [4] showed`."""
    names_authors = _NAMES_AUTHORS.search(before) or _AUTHORS_THEN_YEAR.match(mark)
    return bool(names_authors) or len(language.terms(_cleaned(before))) < _FEWEST_TERMS


def _end_of_own_part(
    before: str, after: str, is_subject: bool, is_last: bool, language: Language
) -> int:
    """How much of the text between a mark and the next one still belongs to the first."""
    terms = len(language.terms(_cleaned(before)))
    breaks = [found.start() for found in _BREAK.finditer(after)]
    if is_subject:
        return breaks[-1] if breaks and not is_last else len(after)
    ends_a_clause = before.rstrip().endswith((".", ",", ";")) or after.lstrip().startswith(",")
    if _NEW_CLAUSE.match(after) or (ends_a_clause and terms >= _TERMS_OF_A_CLAUSE):
        return 0
    if is_last:
        return len(after)
    return breaks[0] if breaks else 0


def _in_a_row(sentence: str, marks: Sequence[Span], language: Language) -> list[Span]:
    groups: list[Span] = []
    for start, end in marks:
        if groups and set(language.words(sentence[groups[-1][1] : start])) <= {"and"}:
            groups[-1] = groups[-1][0], max(end, groups[-1][1])
        else:
            groups.append((start, end))
    return groups


def _papers_in(mark: str) -> int:
    mark = normalize("NFKC", mark).replace("−", "-")  # it may be raised
    if years := re.findall(r"\b(?:19|20)\d\d", mark):
        return len(years)
    ranges = re.findall(r"(\d{1,4})(?:\s*[–-]\s*(\d{1,4}))?", mark)
    return sum(max(int(last or first) - int(first), 0) + 1 for first, last in ranges) or 1


def _without(sentence: str, marks: Sequence[Span]) -> str:
    edges = [(0, 0), *marks, (len(sentence), len(sentence))]
    return _cleaned(" ".join(sentence[start:end] for (_, start), (end, _) in pairwise(edges)))


def _cleaned(text: str) -> str:
    """Also without the marks that nobody has pointed out, such as the authors before a number."""
    text = " ".join(_EMPTY_BRACKETS.sub(" ", MARKER.sub(" ", text)).split())
    if opening := _BREAK.match(f" {text}"):
        text = text[opening.end() - 1 :]
    return _LOOSE_SPACE.sub("", text).strip(" ,;:")
