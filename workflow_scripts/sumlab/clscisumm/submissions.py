"""Writing a run in the shared task's own format."""

import csv
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from sumlab.core.documents import Document, Link, Summary
from sumlab.text.spreadsheets import escape_formula

COLUMNS = (
    "Citance Number", "Reference Article", "Citing Article", "Citation Marker Offset",
    "Citation Marker", "Citation Offset", "Citation Text", "Citation Text Clean",
    "Reference Offset", "Reference Text", "Discourse Facet",
)  # fmt: skip


def write_submission(
    folder: Path, document: Document, links: Sequence[Link], summary: Summary
) -> None:
    """A citance that was linked to nothing gets `NA`, as in the gold files."""
    for task in ("Task1", "Task2"):
        (folder / task).mkdir(parents=True, exist_ok=True)
    (folder / "Task2" / f"{document.id}.txt").write_text(summary.text + "\n", "utf-8")
    answers = {link.query_id: link for link in links if link.sentences}
    with (folder / "Task1" / f"{document.id}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for query in document.queries:
            cells = [query.number, document.id, query.citing_id, "0", query.marker, "0"]
            cells = [escape_formula(cell) for cell in (*cells, query.source_text, query.text)]
            link = answers.get(query.id)
            writer.writerow(cells + (_answer(document, link) if link else ["NA"] * 3))


def _answer(document: Document, link: Link) -> list[str]:
    cited = [(document.sids[position], document.sentences[position]) for position in link.sentences]
    return [
        ",".join(f"'{sid}'" for sid, _ in cited),
        "".join(f'<S sid="{sid}">{escape(text)}</S>' for sid, text in cited),
        ",".join(f"{facet.capitalize()}_Citation" for facet in link.facets),
    ]
