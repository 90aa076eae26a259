"""From a paper with its citances to the cited sentences, their facets and a summary."""

from pathlib import Path
from typing import Any, NamedTuple

from sumlab.core.documents import Document, Link, Summary
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import Need
from sumlab.methods.running.applying import TrainedStudy
from sumlab.methods.running.runner import Output
from sumlab.methods.running.standalone import run_standalone, standalone_runner
from sumlab.metrics.faithfulness.claims import claim_of_citance
from sumlab.metrics.faithfulness.inference import Inference
from sumlab.metrics.faithfulness.verdicts import judge_claims
from sumlab.text.language import language as language_named

UNTRAINED_LINKER = "bm25"
SUMMARY_WORDS = 250


class LinkedPaper(NamedTuple):
    citances: list[dict[str, Any]]  # as `sumlab link --json` prints them
    summary: Summary


def link_paper(
    paper: Document,
    language: str,
    model: Path | None = None,
    system: str = "sumlab",
    words: int = SUMMARY_WORDS,
    entailment: Inference | None = None,
) -> LinkedPaper:
    """`paper` has its citances as its queries."""
    if model:
        links, labelled, summary = _trained(paper, model, system, words, language)
    else:
        runner = standalone_runner("linkers", UNTRAINED_LINKER, {}, None, language)
        links, labelled = run_standalone(runner, [paper]).values[paper.id], []
        summary = _most_cited(paper, links, words, language)
    facets = {link.query_id: link.facets for link in labelled}
    claims = [claim_of_citance(q.text, q.marker, language_named(language)) for q in paper.queries]
    verdicts = judge_claims([(claim, paper) for claim in claims], language, entailment)
    citances = [
        {
            "id": query.number,
            "citance": query.text,
            **({"paper": query.citing_id} if query.citing_id else {}),
            "facets": list(facets.get(query.id, ())),
            "sentences": [_as_json(paper, link, position) for position in link.sentences],
            "verdict": judged.verdict,
        }
        for query, link, judged in zip(paper.queries, links, verdicts, strict=True)
    ]
    return LinkedPaper(citances, summary)


def _as_json(paper: Document, link: Link, position: int) -> dict[str, Any]:
    return {
        "index": position,
        "sid": paper.sids[position],
        "score": link.scores[position],
        "text": paper.sentences[position],
    }


def _trained(
    paper: Document, folder: Path, name: str, words: int, language: str
) -> tuple[list[Link], list[Link], Summary]:
    """A system that lacks a part of its own name gets sumlab's, or else the simplest."""
    study = TrainedStudy(folder, [paper], {"words": words} if words else {})

    def output(id: SystemId) -> Any:
        return study.output(id).values[paper.id]

    links, labelled = output(SystemId("linkers", name)), []
    classifiers = [n for n in (name, "sumlab", "majority") if n in study.names("facets")]
    if classifiers:
        labelled = output(SystemId("facets", classifiers[0], linker=name))
    if name in study.names("summarizers"):
        return links, labelled, output(SystemId("summarizers", name))
    return links, labelled, _most_cited(paper, links, words, language)


def _most_cited(paper: Document, links: list[Link], words: int, language: str) -> Summary:
    runner = standalone_runner("summarizers", "cited", {"linker": "given"}, words, language)
    inputs = {Need("linkers", "given"): Output({paper.id: links})}
    return run_standalone(runner, [paper], inputs=inputs).values[paper.id]
