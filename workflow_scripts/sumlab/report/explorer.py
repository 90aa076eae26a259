"""The data behind the report's explorer."""

from dataclasses import asdict
from typing import Any

from sumlab.engine.predictions import LINKS, SUMMARIES
from sumlab.report.results import Results

# Enough to get a feel for the systems; more would make the page slow to open.
MOST_DOCUMENTS = 30


def explorer_data(results: Results) -> list[dict[str, Any]]:
    corpus = results.corpus
    documents: dict[str, dict[str, Any]] = {}
    for part in ("test", "dev") if results.config["score_test"] else ("dev",):
        ids = corpus.ids(part)[: MOST_DOCUMENTS - len(documents)]
        for example in corpus.examples(ids, part):
            document = example.document
            documents[document.id] = {
                "id": document.id,
                "title": document.title,
                "sentences": document.sentences,
                "sections": document.sections,
                "queries": [{"id": query.id, "text": query.text} for query in document.queries],
                "gold": [asdict(link) for link in example.links],
                "references": [asdict(reference) for reference in example.references],
                "links": {},
                "summaries": {},
            }
    # Rows come in the order of their seeds, and the first seed's are kept.
    if path := results.path("predictions/linkers.parquet"):
        for row in LINKS.arrow(path, list(documents)).drop_columns("scores").to_pylist():
            spans = documents[row["document_id"]]["links"].setdefault(row["system"], {})
            spans.setdefault(row["query_id"], row["sentences"])
    if path := results.path("predictions/summarizers.parquet"):
        for row in SUMMARIES.read(path, list(documents)):
            summary = {"text": row["text"], "sentences": row["sentences"]}
            documents[row["document_id"]]["summaries"].setdefault(row["system"], summary)
    return list(documents.values())
