"""What each format's reader gives, and how that becomes a document."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from sumlab.core.documents import Aside, Document
from sumlab.reading.contents import Repairs, check_length
from sumlab.reading.papers import roles
from sumlab.reading.papers.anchors import without_anchors
from sumlab.reading.papers.entries import Entry
from sumlab.text.sentences import split_sentences
from sumlab.text.superscripts import without_marks

Paragraphs = list[tuple[str, str]]  # each with the title of its section
# Of all running text. Captions, notes and entries do not count.
MOST_LEFT_OUT = 0.25
FRONT_LENGTH = 1_500  # in characters: a title and its authors


class Prose(NamedTuple):
    title: str
    paragraphs: Paragraphs
    asides: Sequence[Aside] = ()
    left_out: Sequence[str] = ()  # what the reader took for no part of the paper
    remark: str = ""
    entries: Sequence[Entry] = ()  # the anchors in the texts above lead to these
    doi: str = ""
    front: str = ""  # its authors, or the start of its first page, which has them
    problems: Sequence[str] = ()  # with its citations
    has_only_anchors: bool = False  # every citation is one, so no rule need look for more


def as_document(name: str, prose: Prose, file: Path, repairs: Repairs, language: str) -> Document:
    """The title is the first sentence, as in CL-SciSumm's papers."""
    return with_paragraphs(name, prose, file, repairs, language)[0]


def with_paragraphs(
    name: str, prose: Prose, file: Path, repairs: Repairs, language: str
) -> tuple[Document, list[tuple[str, str, list[str]]]]:
    """Also gives each paragraph's section, its text with all marks, and its sentences."""
    check_length(str(file), sum(len(text) for _, text in prose.paragraphs))
    named = [(without_anchors(section), text) for section, text in prose.paragraphs]
    kept, dropped = _without_back_matter(named)
    anchored = [prose.title, *(text for _, text in kept)]
    title, *texts = without_marks(list(map(without_anchors, anchored)))
    title = " ".join(title.split())
    rows = [(title, "", "title")] if title else []
    paragraphs = [
        (section, marked, split_sentences(text, language))
        for (section, marked), text in zip(kept, texts, strict=True)
    ]
    for section, _, own in paragraphs:
        kind = "abstract" if roles.is_abstract(section) else "body"
        rows += [(sentence, section, kind) for sentence in own]
    check_length(str(file), 0, len(rows))
    for remark in filter(None, [prose.remark, _loss(kept, [*dropped, *prose.left_out])]):
        repairs.dropped(file, "", remark)
    sentences, sections, kinds = ([row[column] for row in rows] for column in range(3))
    asides = _tidied(prose.asides)
    document = Document(name, sentences, title, sections=sections, kinds=kinds, asides=asides)
    return document, paragraphs


def _tidied(asides: Sequence[Aside]) -> list[Aside]:
    """Each aside comes once and on one line, and those without a letter or a digit go."""
    on_one_line = (Aside(kind, " ".join(without_anchors(text).split())) for kind, text in asides)
    return [aside for aside in dict.fromkeys(on_one_line) if any(map(str.isalnum, aside.text))]


def _without_back_matter(paragraphs: Paragraphs) -> tuple[Paragraphs, list[str]]:
    kept, dropped = Paragraphs(), list[str]()
    to_come = total = sum(len(text) for _, text in paragraphs)
    for section, group in groupby(paragraphs, lambda pair: " ".join(pair[0].split())):
        texts = [text for _, text in group]
        to_come -= sum(map(len, texts))
        # A report may have a chapter on funding.
        is_late = to_come < total / 2 and sum(map(len, texts)) < total / 3
        if roles.is_bibliography(section, " ".join(texts)) or (
            roles.is_back_matter(section) and is_late
        ):
            dropped += texts
        else:
            kept += [(section, text) for text in texts]
    return kept, dropped


def _loss(kept: Paragraphs, left_out: Sequence[str]) -> str:
    lost = [text for text in left_out if roles.is_prose(text) and not roles.is_caption(text)]
    size = sum(map(len, lost))
    share = size / max(size + sum(len(text) for _, text in kept), 1)
    if size < 1000 or share <= MOST_LEFT_OUT:
        return ""
    example = " ".join(without_anchors(max(lost, key=len)).split())[:60]
    return f"{share:.0%} of its running text, such as '{example}...'; `sumlab read` shows the rest"
