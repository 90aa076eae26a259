"""A page explains the terms and the systems that stand on it, and no others."""

import csv
import re
from collections.abc import Mapping
from pathlib import Path

from sumlab.report.templates import templates

PLACE = "<!-- terms -->"
TERMS, TEMPLATE = "terms.csv", "web/terms.html"
# Tags, and what is no part of the results.
_UNSEEN = re.compile(
    r'<(script|style)\b.*?</\1>|<section id="(cite|explorer)">.*?</section>|<[^>]*>', re.DOTALL
)


def with_terms(page: str, systems: Mapping[str, str]) -> str:
    text = _UNSEEN.sub(" ", page)
    with Path(__file__).with_name(TERMS).open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if re.search(row["pattern"], text)]
    terms = [(row["term"], row["meaning"]) for row in rows]
    return page.replace(
        PLACE, templates().get_template(TEMPLATE).render(terms=terms, systems=systems)
    )
