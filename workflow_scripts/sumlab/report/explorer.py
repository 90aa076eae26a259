"""The documents behind the report's explorer."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Any

import pyarrow.compute as pc
from jinja2.utils import htmlsafe_json_dumps

from sumlab.core.documents import Document, Example
from sumlab.metrics.support import Support
from sumlab.report.analysis import in_sample_order
from sumlab.report.results import Results
from sumlab.report.templates import JSON
from sumlab.tables.predictions import LINKS, SUMMARIES
from sumlab.text.language import Language, language, words

# With the rest of the page, this stays under 5 MB.
MOST_BYTES = 3_000_000
# No more documents are read than could fit, if a sentence took only this much.
FEWEST_BYTES_A_SENTENCE = 60
MOST_DOCUMENTS = 2000
SAW = {
    "with-citances": "saw the citances",
    "same-corpus": "fitted on these documents' toplines",
    "query-guided": "saw parts of the reference",
    "gold-spans": "saw the gold spans",
    "given-toplines": "saw the reference",
    "topline": "saw the reference",
}


def explorer_data(results: Results, extremes: list[str], lengths: Counter[str]) -> dict[str, Any]:
    """All documents if they fit. Otherwise the extremes, and as large a sample as fits.

    A corpus that may not be passed on gives none, as any summary may quote its document.
    """
    parts = ["test", "dev"] if results.config["score_test"] else ["dev"]
    parts.sort(key=lambda part: part != results.split)
    part_of = {name: part for part in parts for name in in_sample_order(results.corpus.ids(part))}
    candidates, sentences = list[str](), 0
    for name in dict.fromkeys([*extremes, *part_of]) if results.is_shareable else ():
        if len(candidates) < MOST_DOCUMENTS and sentences * FEWEST_BYTES_A_SENTENCE < MOST_BYTES:
            candidates.append(name)
            sentences += lengths[name]
    found = _read(results, {name: part_of[name] for name in candidates})
    kept: list[dict[str, Any]] = []
    size = 0
    for name in candidates:
        size += len(htmlsafe_json_dumps(found[name], **JSON).encode())
        if kept and size > MOST_BYTES:
            break
        kept.append(found[name])
    return {
        "documents": sorted(kept, key=lambda each: (parts.index(each["part"]), each["id"])),
        "measure": results.objective("summarization").label,
        "scale": results.objective("summarization").scale,
        "saw": {
            r["system"]: SAW[r["protocol"]]
            for r in results.find(task="summarization")
            if r["protocol"] in SAW
        },
        "total": len(part_of),
        "extremes": min(len(extremes), len(kept)),
        "parts": {part: results.split_label(part) for part in parts},
    }


def _read(results: Results, part_of: dict[str, str]) -> dict[str, dict[str, Any]]:
    documents: dict[str, dict[str, Any]] = {}
    sources: dict[str, Document] = {}
    for part in set(part_of.values()):
        ids = sorted(name for name in part_of if part_of[name] == part)
        for example in results.corpus.examples(ids, part):
            documents[example.document.id] = _plain(example) | {"part": part}
            sources[example.document.id] = example.document
    # Rows come in the order of their seeds, and the first seed's are kept.
    if path := results.path("predictions/linkers.parquet"):
        for row in LINKS.arrow(path, list(documents)).drop_columns("scores").to_pylist():
            spans = documents[row["document_id"]]["links"].setdefault(row["system"], {})
            spans.setdefault(row["query_id"], row["sentences"])
    if path := results.path("predictions/summarizers.parquet"):
        for row in SUMMARIES.arrow(path, list(documents)).drop_columns("scores").to_pylist():
            document = documents[row["document_id"]]
            summary = {"sentences": row["sentences"]}
            if row["text"] != "\n".join(document["sentences"][k] for k in row["sentences"]):
                summary["text"] = row["text"]
            if row["text"] and not row["sentences"]:
                source = sources[row["document_id"]]
                summary["weak"] = _least_supported(row["text"], source, results.config["language"])
            document["summaries"].setdefault(row["system"], summary)
    for row in results.metric_lists(list(documents)):
        if summary := documents[row["document_id"]]["summaries"].get(row["system"]):
            summary.setdefault("lists", {}).setdefault(row["name"], row["texts"])
    # A summary's own score, where a table of scores has the mean over seeds.
    for part in set(part_of.values()):
        wanted = pc.field("document_id").isin(list(documents))
        for row in results.document_scores(part, "summarization", wanted).to_pylist():
            summaries = documents[row["document_id"]]["summaries"]
            summaries.get(row["system"], {}).setdefault("score", round(row["value"], 4))
    for document in documents.values():
        document["stems"] = _stems_of_references(document, language(results.config["language"]))
    return documents


def _plain(example: Example) -> dict[str, Any]:
    document = example.document
    return {
        "id": document.id,
        "title": document.title,
        "sentences": document.sentences,
        "headings": _starts(document.sections),
        "query": document.query,
        "sources": _starts(document.sources) if any(document.sources) else {},
        "queries": [{"id": query.id, "text": query.text} for query in document.queries],
        "gold": [[link.query_id, link.sentences, link.facets] for link in example.links],
        "references": [
            {"label": f"{each.kind} {each.annotator}".strip(), "text": each.text}
            for each in example.references
        ],
        "links": {},
        "summaries": {},
    }


def _least_supported(text: str, source: Document, code: str) -> dict[int, float]:
    """The scores of the weakest third of a summary's lines, by their numbers."""
    (judged,) = Support().judged([(text.split("\n"), source)], code)
    weakest = sorted(judged, key=lambda k: judged[k].score)[: ceil(len(judged) / 3)]
    return {k: round(judged[k].score, 2) for k in weakest if judged[k].verdict != "supported"}


def _starts(values: Sequence[Any]) -> dict[int, Any]:
    """By the position at which each run of one value starts."""
    return {k: value for k, value in enumerate(values) if k == 0 or value != values[k - 1]}


def _stems_of_references(document: dict[str, Any], in_language: Language) -> list[str]:
    """For each content stem that a reference has, its forms in the document and the summaries."""
    references = " ".join(reference["text"] for reference in document["references"])
    written = [summary.get("text", "") for summary in document["summaries"].values()]
    forms: dict[str, list[str]] = {stem: [] for stem in in_language.terms(references)}
    for word in sorted(set(words(" ".join([references, *written, *document["sentences"]])))):
        if word not in in_language.stopwords and in_language.stem(word) in forms:
            forms[in_language.stem(word)].append(word)
    return [" ".join(group) for group in forms.values()]
