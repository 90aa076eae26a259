"""Sets of claims, each with the text that it cites and people's verdict on it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sumlab.core.documents import Document, Example, Link, Query
from sumlab.corpora import Corpus, Reading

CLAIM_ID = "claim"


class JudgedClaim(NamedTuple):
    id: str
    claim: str
    marker: str  # the cited text's own mark in the claim, if it has one
    sentences: list[str]
    evidence: list[tuple[int, ...]]  # each set is enough by itself
    verdict: str  # supported, doubtful or no-evidence
    group: str = ""


class JudgedClaims(Corpus):
    """As a corpus, each text is a document with one citance. As ratings, the claim is a summary."""

    citation: str
    splits: tuple[str, ...]

    def claims(self, path: Path, split: str) -> Iterator[JudgedClaim]:
        raise NotImplementedError

    def read(self, reading: Reading) -> Iterator[Example]:
        for split in self.splits:
            for each in self.claims(reading.path, split):
                if not each.sentences:
                    reading.repairs.dropped(reading.path, each.id, "the cited text is empty")
                    continue
                query = Query(CLAIM_ID, each.claim, marker=each.marker, number="1")
                document = Document(each.id, each.sentences, queries=[query], group=each.group)
                marked = tuple(sorted({position for span in each.evidence for position in span}))
                yield Example(document, [Link(CLAIM_ID, marked)] if marked else [], [], split)

    def ratings(self, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """As the rows of a user's table, each with its place. The validation split only serves to
        choose a threshold."""
        from sumlab.text.citation_marks import without_markers

        claims = (
            (each, split) for split in ("validation", "test") for each in self.claims(path, split)
        )
        for each, split in claims:
            if each.sentences:
                row = {"id": each.id, "system": "claim", "text": each.sentences, "split": split}
                summary = without_markers(each.claim) if each.marker else each.claim
                rating = {"summary": summary, "supported": int(each.verdict == "supported")}
                yield f"claim {each.id}", row | rating | {"group": each.group or each.id}
