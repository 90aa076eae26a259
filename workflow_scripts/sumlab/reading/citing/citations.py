"""The sentences of a paper that cite, each with its marks and the entries that they stand for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sumlab.reading.citing.author_year import AuthorsAndYears
from sumlab.reading.citing.numbered import BRACKETS, STYLES, Labels
from sumlab.reading.papers.anchors import Anchor, with_anchors_apart
from sumlab.reading.papers.entries import Entry
from sumlab.reading.papers.roles import letters

# Of the entries. A few numbers that are raised or in round brackets are notes, or a list's.
_LEAST_CITED_IN_A_STYLE = 0.3
_LETTER = re.compile(r"[A-Za-z]")
_WITHIN_A_MARK = re.compile(r"[\s,;\[\]–−—⁻-]{0,5}")
_GAP = "\0"  # where a mark stood
_EMPTIED_BRACKETS = re.compile(
    rf"[(\[](?:[\s,;:.]|and|see|also|cf|e\.g|i\.e|for example|inter alia|among others|refs?)*{_GAP}"
    rf"(?:[\s,;:.{_GAP}\d–-]|and|also|pp?|inter alia|among others|etc)*[)\]]"
)


class Mark(NamedTuple):
    start: int
    end: int
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Citation:
    """A sentence that cites."""

    text: str  # as printed
    claim: str  # without its marks
    marks: tuple[Mark, ...]
    section: str = ""

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(dict.fromkeys(entry for mark in self.marks for entry in mark.entries))


class Passage(NamedTuple):
    """A paragraph, a caption or a note."""

    section: str
    text: str  # with its anchors
    sentences: Sequence[str]  # without them, and perhaps without their raised marks


class Problem(NamedTuple):
    text: str
    entries: tuple[Entry, ...] = ()  # those that it concerns, if not the whole paper


def citations_in(
    passages: Sequence[Passage], entries: Sequence[Entry], has_only_anchors: bool = False
) -> tuple[list[Citation], list[Problem]]:
    apart = [with_anchors_apart(passage.text) for passage in passages]
    texts, marks = [text for text, _ in apart], [anchors for _, anchors in apart]
    problems: list[Problem] = []
    if not has_only_anchors:
        marks, problems = _marks(texts, marks, entries)
    # A reader may have taken a part of the bibliography for prose.
    bibliography = letters("".join(entry.reference for entry in entries))
    citations = [
        citation
        for passage, text, own in zip(passages, texts, marks, strict=True)
        for citation in _citations(passage, text, own, entries)
        if has_only_anchors or not _is_within(bibliography, citation.text)
    ]
    return citations, list(dict.fromkeys(problems))


def _is_within(bibliography: str, sentence: str) -> bool:
    own = letters(sentence)
    return len(own) > 20 and own in bibliography


def _marks(
    texts: list[str], anchors: list[list[Anchor]], entries: Sequence[Entry]
) -> tuple[list[list[Anchor]], list[Problem]]:
    """Those of each text. The reader's own links come first, and the rules find the rest."""
    labels, names = Labels(entries), AuthorsAndYears(entries)
    marks = [_joined(text, own, labels) for text, own in zip(texts, anchors, strict=True)]
    has_links, problems = any(marks), []
    for text, own in zip(texts, marks, strict=True):
        for mark, is_ambiguous in names.marks_in(text):
            if _add(own, mark) and is_ambiguous:
                fitting = tuple(entries[at] for at in mark.targets)
                words = f"'{text[mark.start : mark.end]}' fits {len(fitting)} entries"
                problems.append(Problem(f"{words} with one author and year; all count", fitting))
    if has_links:
        return marks, problems
    by_style = {style: [labels.marks_in(text, style) for text in texts] for style in STYLES}
    style = max(STYLES, key=lambda style: _cited(by_style[style]))
    if _cited(by_style[style]) < _LEAST_CITED_IN_A_STYLE * len(entries):
        style = BRACKETS
    is_by_number = all(entry.key.isdecimal() for entry in entries if entry.key)
    if is_by_number and _cited(marks) >= _cited(by_style[style]) * (
        1 if style is BRACKETS else 0.5
    ):
        return marks, problems
    for text, own, numbered in zip(texts, marks, by_style[style], strict=True):
        for mark in numbered:
            printed = text[mark.start : mark.end]
            if (unknown := labels.unknown_in(printed)) and style is BRACKETS:
                problems.append(Problem(f"{printed}: the bibliography has no entry {unknown[0]}"))
            if style is BRACKETS or not unknown:
                _add(own, mark)
    return marks, problems


def _cited(marks: list[list[Anchor]]) -> int:
    return len({target for own in marks for mark in own for target in mark.targets})


def _add(marks: list[Anchor], new: Anchor) -> bool:
    is_free = all(new.end <= mark.start or mark.end <= new.start for mark in marks)
    marks += [new] if is_free else []
    return is_free


def _joined(text: str, anchors: list[Anchor], labels: Labels) -> list[Anchor]:
    """The links of [3–7, 9] make one mark."""
    marks: list[Anchor] = []
    for anchor in anchors:
        is_a_number = not _LETTER.search(text, anchor.start, anchor.end)
        if marks and is_a_number and _WITHIN_A_MARK.fullmatch(text, marks[-1].end, anchor.start):
            last = marks.pop()
            anchor = Anchor(last.start, anchor.end, last.targets + anchor.targets)
        marks.append(anchor)
    return [
        Anchor(start, end, (*targets, *labels.within_ranges(text[start:end])))
        for start, end, targets in marks
    ]


def _citations(
    passage: Passage, text: str, marks: list[Anchor], entries: Sequence[Entry]
) -> Iterator[Citation]:
    if not marks:
        return
    starts = _sentence_starts(text, passage.sentences)
    cuts = [cut for cut in starts if not any(mark.start < cut < mark.end for mark in marks)]
    for start, end in pairwise([0, *cuts, len(text)]):
        start += len(text[start:end]) - len(text[start:end].lstrip())
        own = tuple(
            Mark(first - start, last - start, tuple(entries[at] for at in dict.fromkeys(targets)))
            for first, last, targets in sorted(marks)
            if start <= first < end
        )
        sentence = text[start:end].rstrip()
        if own and any(map(str.isalpha, claim := _claim(sentence, own))):
            yield Citation(sentence, claim, own, passage.section)


def _sentence_starts(text: str, sentences: Sequence[str]) -> list[int]:
    """Of all but the first. The sentences may lack raised marks, but they have every letter."""
    places = [at for at, character in enumerate(text) if character.isalpha()]
    starts, count = [], 0
    for sentence in sentences:
        own = sum(map(str.isalpha, sentence))
        if own and 0 < count < len(places):
            lead = sentence[: next(at for at, c in enumerate(sentence) if c.isalpha())]
            starts.append(max(places[count] - len(lead), places[count - 1] + 1))
        count += own
    return starts


def _claim(sentence: str, marks: Sequence[Mark]) -> str:
    for mark in reversed(marks):
        printed = sentence[mark.start : mark.end]
        # A link may take in one bracket of a pair, as in `(see Och, 1999)`.
        opened, closed = (sum(map(printed.count, brackets)) for brackets in ("([", ")]"))
        gap = "(" * (opened > closed) + _GAP + ")" * (closed > opened)
        sentence = sentence[: mark.start] + gap + sentence[mark.end :]
    sentence = _EMPTIED_BRACKETS.sub(_GAP, sentence)
    sentence = re.sub(rf"{_GAP}(?:\s*[,;]?\s*{_GAP})+", _GAP, sentence)
    sentence = re.sub(rf"(?<=[(\[]){_GAP}[,;]?\s*|[,;]\s*{_GAP}(?=[)\];])", "", sentence)
    sentence = re.sub(rf"\s*{_GAP}\s*(?=[.,;:!?)\]])", "", sentence)
    return " ".join(sentence.replace(_GAP, " ").split()).lstrip(",; ")
