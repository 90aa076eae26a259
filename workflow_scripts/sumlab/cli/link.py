"""`sumlab link`"""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from sumlab import link as link_citances
from sumlab.citations.citance_lists import read_single_citances
from sumlab.cli.console import language_of, print_json, refuse_to_overwrite
from sumlab.core.documents import Document, Link, Summary
from sumlab.core.errors import InputError
from sumlab.core.system_ids import SystemId
from sumlab.methods.base import Need
from sumlab.methods.running.applying import TrainedStudy
from sumlab.methods.running.runner import Output
from sumlab.methods.running.standalone import run_standalone, standalone_runner
from sumlab.reading.contents import Repairs, note_long_sentences
from sumlab.reading.files import read_bytes
from sumlab.reading.papers import read_paper
from sumlab.report.link_page import link_page

UNTRAINED_LINKER = "bm25"


def main(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.html, arguments.paper, arguments.citances)
    repairs, language = Repairs(), language_of(arguments)
    paper = read_paper(
        arguments.paper, read_bytes(arguments.paper), repairs, language, arguments.encoding
    )
    if not paper.sentences:
        raise InputError(f"{arguments.paper}: found no sentence")
    note_long_sentences(paper, arguments.paper, "", repairs)
    paper.queries = read_single_citances(arguments.citances, repairs, arguments.encoding)
    repairs.warn()
    if arguments.model:
        links, labelled, summary = _trained(
            paper, arguments.model, arguments.system, arguments.words, language
        )
    else:
        links, labelled, summary = _untrained(paper, arguments.words, language)
    facets = {link.query_id: link.facets for link in labelled}
    citances: list[dict[str, Any]] = [
        {
            "id": query.number,
            "citance": query.text,
            "facets": facets.get(query.id, ()),
            "sentences": [
                {
                    "index": k,
                    "sid": paper.sids[k],
                    "score": link.scores[k],
                    "text": paper.sentences[k],
                }
                for k in link.sentences
            ],
        }
        for query, link in zip(paper.queries, links, strict=True)
    ]
    if arguments.html:
        made_by = f"the linker {UNTRAINED_LINKER}"
        if arguments.model:
            made_by = f"the linker {arguments.system} of the model {arguments.model}"
        arguments.html.write_text(link_page(paper, citances, summary, made_by, language), "utf-8")
    if arguments.json:
        print_json(
            {
                "id": paper.id,
                "citances": citances,
                "summary": summary.text,
                "sentences": summary.sentences,
            }
        )
        return
    for citance in citances:
        print(f"[{citance['id']}] {citance['citance']}")
        if citance["facets"]:
            print(f"    facets: {', '.join(citance['facets'])}")
        lines = [
            f"    {s['score']:z.3f}  sentence {s['sid']}: {s['text']}" for s in citance["sentences"]
        ]
        print("\n".join(lines or ["    not cited"]), end="\n\n")
    print(f"Summary\n{summary.text}")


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


def _untrained(
    paper: Document, words: int, language: str
) -> tuple[list[Link], list[Link], Summary]:
    print(
        f"No --model was given, so this is {UNTRAINED_LINKER}, the best linker that needs no "
        "training, with the most cited sentences as the summary. For facets and better links, "
        "add --model pretrained.",
        file=sys.stderr,
    )
    links = link_citances(paper, UNTRAINED_LINKER, language=language)
    return links, [], _most_cited(paper, links, words, language)


def _most_cited(paper: Document, links: list[Link], words: int, language: str) -> Summary:
    runner = standalone_runner("summarizers", "cited", {"linker": "given"}, words, language)
    inputs = {Need("linkers", "given"): Output({paper.id: links})}
    return run_standalone(runner, [paper], inputs=inputs).values[paper.id]
