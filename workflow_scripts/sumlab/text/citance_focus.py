"""The part of a citance that is about the cited paper."""

import re

from sumlab.core.documents import Query
from sumlab.text.citation_marks import MARKER
from sumlab.text.language import Language

# A term's weight halves over this many terms from the marker, and at each other marker between.
HALF_DISTANCE = 8


def focused_terms(query: Query, language: Language) -> list[tuple[str, float]]:
    """The citance's terms, weighted by their distance from the cited paper's own marker."""
    pieces = [language.terms(piece) for piece in MARKER.split(query.text)]
    markers = [match.group().casefold() for match in MARKER.finditer(query.text)]
    clues = re.findall(r"\w{3,}", query.marker.casefold())
    matches = [sum(clue in marker for clue in clues) for marker in markers]
    papers_markers = [k for k, count in enumerate(matches) if count == max(matches)]
    ends = [sum(map(len, pieces[: k + 1])) for k in range(len(pieces))]
    weighted: list[tuple[str, float]] = []
    for number, piece in enumerate(pieces):
        for term in piece:
            halvings = (
                abs(len(weighted) + 0.5 - ends[k]) / HALF_DISTANCE + max(k - number, number - k - 1)
                for k in papers_markers
            )
            weighted.append((term, 0.5 ** min(halvings, default=0)))
    return weighted
