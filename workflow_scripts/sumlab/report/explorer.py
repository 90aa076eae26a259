"""The documents behind the report's explorer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from typing import Any

import pyarrow.compute as pc
from jinja2.utils import htmlsafe_json_dumps

from sumlab.core.counts import Row
from sumlab.core.documents import Document, Example
from sumlab.core.hashing import digest
from sumlab.metrics.support import Support
from sumlab.report.analysis import in_sample_order
from sumlab.report.results import Results
from sumlab.report.templates import JSON
from sumlab.tables.predictions import LINKS, SUMMARIES
from sumlab.text.language import Language, language, length, words

# With the rest of the page, this stays under 5 MB.
MOST_BYTES = 3_000_000
# No more documents are read than could fit, if a sentence took only this much.
FEWEST_BYTES_A_SENTENCE = 60
MOST_DOCUMENTS = 2000
# Further documents get a file each, which the page loads on request.
MOST_FILES, MOST_BYTES_IN_FILES = 500, 30_000_000
# What several documents may share, as the queries of one meeting do.
OF_THE_TEXT = ("sentences", "headings", "sources")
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
    parts, part_of = _parts(results), _part_of(results)
    names = list(dict.fromkeys([*extremes, *part_of])) if results.is_shareable else []
    kept: list[dict[str, Any]] = []
    texts: dict[str, dict[str, Any]] = {}
    size = 0
    for document in _in_batches(results, names[:MOST_DOCUMENTS], lengths):
        text = {key: document.pop(key) for key in OF_THE_TEXT}
        document["text"] = key = digest(_json(text))
        size += len(_json(document).encode()) + (0 if key in texts else len(_json(text).encode()))
        if kept and size > MOST_BYTES:
            break
        kept.append(document)
        texts[key] = text
    return {
        "documents": _in_order(kept, parts),
        "texts": texts,
        "seeds": results.config["seeds"],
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


def add_files(
    explorer: dict[str, Any], results: Results, ids: list[str], lengths: Counter[str], folder: Path
) -> None:
    """Gives a file to each of these documents that the page has no room for, and lists it."""
    held = {document["id"] for document in explorer["documents"]}
    names = [name for name in dict.fromkeys(ids) if name not in held and results.is_shareable]
    listed, size = list(explorer["documents"]), 0
    for number, document in enumerate(_in_batches(results, names[:MOST_FILES], lengths)):
        # A script, as a page that is opened from a disk may fetch no data.
        size += (folder / f"{number}.js").write_bytes(f"receive({_json(document)});".encode())
        entry = {key: document[key] for key in ("id", "part", "title", "query")}
        listed.append(entry | {"file": f"{folder.name}/{number}.js"})
        if size > MOST_BYTES_IN_FILES:
            break
    explorer["documents"] = _in_order(listed, _parts(results))


def _parts(results: Results) -> list[str]:
    """That of the findings comes first."""
    parts = ["test", "dev"] if results.config["score_test"] else ["dev"]
    return sorted(parts, key=lambda part: part != results.split)


def _part_of(results: Results) -> dict[str, str]:
    ids = results.corpus.ids
    return {name: part for part in _parts(results) for name in in_sample_order(ids(part))}


def _in_order(documents: list[dict[str, Any]], parts: list[str]) -> list[dict[str, Any]]:
    return sorted(documents, key=lambda each: (parts.index(each["part"]), each["id"]))


def _json(value: object) -> str:
    return str(htmlsafe_json_dumps(value, **JSON))


def _in_batches(
    results: Results, names: list[str], lengths: Counter[str]
) -> Iterator[dict[str, Any]]:
    """The next batch is read only if the caller has room left."""
    part_of = _part_of(results) if names else {}
    batch, sentences = dict[str, str](), 0
    for name in names:
        batch[name] = part_of[name]
        sentences += lengths[name]
        if name == names[-1] or sentences * FEWEST_BYTES_A_SENTENCE > MOST_BYTES:
            found = _read(results, batch)
            yield from (found[each] for each in batch)
            batch, sentences = {}, 0


def _read(results: Results, part_of: dict[str, str]) -> dict[str, dict[str, Any]]:
    documents: dict[str, dict[str, Any]] = {}
    sources: dict[str, Document] = {}
    for part in set(part_of.values()):
        ids = sorted(name for name in part_of if part_of[name] == part)
        for example in results.corpus.examples(ids, part):
            documents[example.document.id] = _plain(example) | {"part": part}
            sources[example.document.id] = example.document
    # Rows come in the order of their seeds. Of a linker, only the first seed's are kept.
    if path := results.path("predictions/linkers.parquet"):
        for row in LINKS.arrow(path, list(documents)).drop_columns("scores").to_pylist():
            spans = documents[row["document_id"]]["links"].setdefault(row["system"], {})
            spans.setdefault(row["query_id"], row["sentences"])
    if path := results.path("predictions/summarizers.parquet"):
        for row in SUMMARIES.arrow(path, list(documents)).drop_columns("scores").to_pylist():
            name = row["document_id"]
            summary = _summary(row, sources[name], results.config["language"])
            first = documents[name]["summaries"].setdefault(row["system"], summary)
            if first is not summary:
                first.setdefault("seeds", {})[row["seed"]] = summary

    def summary_of(row: Row) -> dict[str, Any]:
        first = documents[row["document_id"]]["summaries"].get(row["system"], {})
        return first.get("seeds", {}).get(row["seed"], first)

    for row in results.metric_lists(list(documents)):
        summary_of(row).setdefault("lists", {}).setdefault(row["name"], row["texts"])
    for part in set(part_of.values()):
        wanted = pc.field("document_id").isin(list(documents))
        for row in results.document_scores(part, "summarization", wanted).to_pylist():
            is_mean = row["seed"] is None and "seeds" in summary_of(row)
            summary_of(row).setdefault("mean" if is_mean else "score", round(row["value"], 4))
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
            {
                "label": f"{each.kind} {each.annotator}".strip(),
                "text": each.text,
                "words": length(each.text),
            }
            for each in example.references
        ],
        "links": {},
        "summaries": {},
    }


def _summary(row: Row, source: Document, code: str) -> dict[str, Any]:
    text = row["text"]
    summary = {"sentences": row["sentences"], "words": length(text)}
    if text != "\n".join(source.sentences[k] for k in row["sentences"]):
        summary["text"] = text
    if text and not row["sentences"]:
        summary |= _support(text, source, code)
    return summary


def _support(text: str, source: Document, code: str) -> dict[str, Any]:
    """By the numbers of a written summary's lines: the scores of the weakest third, and the
    sentence that is the best evidence for each."""
    (judged,) = Support().judged([(text.split("\n"), source)], code)
    weakest = sorted(judged, key=lambda k: judged[k].score)[: ceil(len(judged) / 3)]
    weak = {k: round(judged[k].score, 2) for k in weakest if judged[k].verdict != "supported"}
    count = len(source.sentences)  # higher numbers are those of headings and captions
    evidence = {k: [at for at in each.signs.evidence if at < count] for k, each in judged.items()}
    return {"weak": weak, "places": {k: int(found[0]) for k, found in evidence.items() if found}}


def _starts(values: Sequence[Any]) -> dict[int, Any]:
    """By the position at which each run of one value starts."""
    return {k: value for k, value in enumerate(values) if k == 0 or value != values[k - 1]}


def _stems_of_references(document: dict[str, Any], in_language: Language) -> list[str]:
    """For each content stem that a reference has, its forms in the document and the summaries."""
    references = " ".join(reference["text"] for reference in document["references"])
    firsts = document["summaries"].values()
    summaries = [each for first in firsts for each in (first, *first.get("seeds", {}).values())]
    written = [summary.get("text", "") for summary in summaries]
    forms: dict[str, list[str]] = {stem: [] for stem in in_language.terms(references)}
    for word in sorted(set(words(" ".join([references, *written, *document["sentences"]])))):
        if word not in in_language.stopwords and in_language.stem(word) in forms:
            forms[in_language.stem(word)].append(word)
    return [" ".join(group) for group in forms.values()]
