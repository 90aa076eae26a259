"""SummEdits: summaries with small edits, which people labelled as consistent or not."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sumlab.core.documents import Document, Example
from sumlab.corpora import Corpus, CorpusDeclaration, Download, Reading
from sumlab.reading.sources import text_key

FOLDER = "data/summedits"
# Eight of the benchmark's ten.
DOMAINS = (
    "ectsum", "news", "podcast", "qmsumm", "sales_call", "sales_email", "samsum", "scitldr"
)  # fmt: skip
SPLITS = {"evaluation": "validation", "test": "test"}


class SummEdits(Corpus):
    """As a corpus, it is the documents, which have no human summary."""

    citation = "Laban et al. (2023)"

    def declare(self) -> CorpusDeclaration:
        return CorpusDeclaration(
            citation=self.citation,
            licence="Apache-2.0; the documents remain their owners'",
            shareable=False,
            download=Download(
                name="factualNLG",
                url="https://github.com/salesforce/factualNLG",
                commit="0da1dfa62c783218d26208c1796d3a2605bec745",
                landmark=f"{FOLDER}/summedits_news.json",
                paths=[f"/{FOLDER}/summedits_{domain}.json" for domain in DOMAINS],
                checked=f"{FOLDER}/summedits_[enpqs][!h]*.json",  # not billsum or shakespeare
                sha256="e63070e6b9ae169dde29734d2dfefea08698ddba27cea4506ffb5fe27cb3eb35",
            ),
        )

    def read(self, reading: Reading) -> Iterator[Example]:
        for row in {row["group"]: row for _, row in self.ratings(reading.path)}.values():
            document = Document(row["group"], reading.sentences(row["text"]))
            yield Example(document, split=row["split"], fields={"domain": row["domain"]})

    def ratings(self, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
        """As the rows of a user's table, each with its place. A document's edits are one group."""
        for domain in DOMAINS:
            records = json.loads((path / FOLDER / f"summedits_{domain}.json").read_bytes())
            for number, record in enumerate(records, 1):
                yield (
                    f"{domain}, record {number}",
                    {
                        "id": f"{domain}-{number}",
                        "system": "edited",
                        "text": record["doc"],
                        "summary": record["summary"],
                        "consistent": int(record["label"]),
                        "split": SPLITS[record["split"]],
                        "domain": domain,
                        "group": f"{domain}-{text_key((record['doc'],))}",
                    },
                )
