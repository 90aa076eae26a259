"""A whole paper's abstract, introduction and conclusion, which are all that ACLSum has of one."""

import re
from itertools import groupby
from typing import NamedTuple

from sumlab.core.documents import Document

ROLES = ("abstract", "introduction", "conclusion")
LONGEST_ABSTRACT = 15  # in sentences, for one that has no heading
# A long section says what matters at its ends. These are the sentences kept at each end.
INTRODUCTION_ENDS, CONCLUSION_ENDS, DISCUSSION_ENDS = 40, 15, 6

_INTRODUCTION = re.compile(r"\b(introduction|background|motivation)\b", re.I)
_CONCLUSION = re.compile(r"\bconclu|^[\d.IVX ]*summary( and .*)?$|(final|closing) remarks", re.I)
_DISCUSSION = re.compile(r"\bdiscussion\b", re.I)
_RESULTS = re.compile(r"\b(results?|findings|experiments?|evaluation)\b", re.I)
_METHODS = re.compile(r"\b(methods?|methodology|approach)\b", re.I)
_CHAPTER_NUMBER = re.compile(r"\d+\b")


class Section(NamedTuple):
    heading: str
    positions: list[int]


def is_a_paper(document: Document) -> bool:
    """Whether it has two of a paper's usual sections. A manual or a news story has not."""
    headings = {section.heading for section in _body(document)}
    usual = (_INTRODUCTION, _METHODS, _RESULTS, _DISCUSSION, _CONCLUSION)
    found = sum(any(map(pattern.search, headings)) for pattern in usual)
    return found + bool(document.abstract) >= 2 and not any(document.sources)


def outline(document: Document) -> dict[int, str]:
    """The role of each sentence that has one, by position and in the paper's order."""
    abstract, body = document.abstract, _body(document)
    opens_unnamed = body and not body[0].heading and len(body[0].positions) <= LONGEST_ABSTRACT
    if opens_unnamed and not abstract:
        abstract, body = body[0].positions, body[1:]
    roles = dict.fromkeys(abstract, "abstract")
    if body:
        start = next(
            (k for k, each in enumerate(body[:3]) if _INTRODUCTION.search(each.heading)), 0
        )
        introduction = _with_subsections(body[start:])
        later = body[start + len(introduction) :]
        roles |= dict.fromkeys(_ends(introduction, INTRODUCTION_ENDS), "introduction")
        roles |= dict.fromkeys(_conclusion(later), "conclusion")
    return dict(sorted(roles.items()))


def _body(document: Document) -> list[Section]:
    positions = [position for position, kind in enumerate(document.kinds) if kind == "body"]
    runs = groupby(positions, document.sections.__getitem__)
    return [Section(heading, list(run)) for heading, run in runs]


def _with_subsections(sections: list[Section]) -> list[Section]:
    """The first section, and those after it that have its number, as 1.2 has that of 1."""
    number = _CHAPTER_NUMBER.match(sections[0].heading)
    count = 1
    while number and count < len(sections) and sections[count].heading.startswith(f"{number[0]}."):
        count += 1
    return sections[:count]


def _conclusion(sections: list[Section]) -> list[int]:
    """Many fields conclude in the first and last paragraphs of their discussion."""
    for pattern, count in (
        (_CONCLUSION, CONCLUSION_ENDS),
        (_DISCUSSION, DISCUSSION_ENDS),
        (_RESULTS, DISCUSSION_ENDS),
    ):
        if named := [section for section in sections if pattern.search(section.heading)]:
            return _ends(named[-1:], count)
    return _ends(sections[-1:], DISCUSSION_ENDS)


def _ends(sections: list[Section], count: int) -> list[int]:
    positions = [position for section in sections for position in section.positions]
    return sorted({*positions[:count], *positions[-count:]})
