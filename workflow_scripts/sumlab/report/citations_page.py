"""A manuscript's citations with their verdicts, the most doubtful first."""

from collections import Counter
from pathlib import Path

from sumlab.citations.cited_papers import CheckedManuscript
from sumlab.metrics.faithfulness.verdicts import Verdict
from sumlab.report.templates import templates

TEMPLATE = "web/citations.html"
MEANINGS: dict[Verdict, str] = {
    "no-evidence": "little of the claim was found in the paper",
    "doubtful": "the paper is on the subject, but may not say this",
    "supported": "the paper seems to say this",
    "no-paper": "it was not checked, as the paper is missing",
}
_TITLES_END = "– citations – sumlab</title>"


def citations_page(found: CheckedManuscript, language: str) -> str:
    values = {"found": found, "headline": headline(found), "meanings": MEANINGS}
    return templates().get_template(TEMPLATE).render(values, language=language)


def headline(found: CheckedManuscript) -> str:
    counts = Counter(citation.verdict for citation in found.citations)
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in MEANINGS if counts[verdict])
    return f"{counts.total()} citation{'s' * (counts.total() > 1)}: {parts}."


def is_own_page(path: Path) -> bool:
    return path.is_file() and _TITLES_END.encode() in path.read_bytes()
