"""The page of `sumlab link --html`: a paper with the sentences that are predicted to be cited."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sumlab.core.documents import Document, Summary
from sumlab.report.pages import templates

TEMPLATE = "web/link.html"
MOST_CITED = 10


def link_page(
    paper: Document, citances: Sequence[dict[str, Any]], summary: Summary, made_by: str
) -> str:
    citing: dict[int, list[int]] = {}  # for each cited sentence, its citances' numbers
    total_scores: dict[int, float] = defaultdict(float)
    for number, citance in enumerate(citances, 1):
        for sentence in citance["sentences"]:
            citing.setdefault(sentence["index"], []).append(number)
            total_scores[sentence["index"]] += sentence["score"]
    most_cited = sorted(citing, key=lambda k: (len(citing[k]), total_scores[k]), reverse=True)
    return (
        templates()
        .get_template(TEMPLATE)
        .render(
            paper=paper,
            citances=citances,
            summary=summary,
            citing=citing,
            most_cited=most_cited[:MOST_CITED],
            made_by=made_by,
        )
    )
