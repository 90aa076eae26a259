"""`sumlab link`"""

import sys
from argparse import Namespace
from typing import Any

from sumlab.citations.entailment_model import model_for
from sumlab.citations.error_rates import caveat
from sumlab.citations.finding import with_citances
from sumlab.citations.linking import UNTRAINED_LINKER, link_paper
from sumlab.citations.manuscripts import paper_files
from sumlab.cli.console import language_of, print_json, refuse_to_overwrite
from sumlab.report.link_page import link_page


def main(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.html, arguments.paper, *paper_files(arguments.citing))
    language, model = language_of(arguments), arguments.model
    paper = with_citances(arguments.paper, arguments.citing, language, arguments.encoding)
    if not model:
        print(
            f"No --model was given, so this is {UNTRAINED_LINKER}, the best linker that needs no "
            "training, with the most cited sentences as the summary. For facets and better links, "
            "add --model pretrained.",
            file=sys.stderr,
        )
    entailment = model_for(arguments.metric, language)
    error_rates = caveat("citation", bool(entailment), language)
    citances, summary = link_paper(
        paper, language, model, arguments.system, arguments.words, entailment
    )
    if arguments.html:
        linker = f"{arguments.system} of the model {model}" if model else UNTRAINED_LINKER
        page = link_page(paper, citances, summary, f"the linker {linker}", error_rates, language)
        arguments.html.write_text(page, "utf-8")
    if arguments.json:
        found = {"id": paper.id, "citances": citances}
        print_json(found | {"summary": summary.text, "sentences": summary.sentences})
        print(error_rates, file=sys.stderr)
        return
    for citance in citances:
        _print_citance(citance)
    print(f"{error_rates}\n\nSummary\n{summary.text}")


def _print_citance(citance: dict[str, Any]) -> None:
    print(f"[{citance['id']}] {citance['citance']}")
    if "paper" in citance:
        print(f"    from: {citance['paper']}")
    print(f"    verdict: {citance['verdict']}")
    if citance["facets"]:
        print(f"    facets: {', '.join(citance['facets'])}")
    lines = [
        f"    {s['score']:z.3f}  sentence {s['sid']}: {s['text']}" for s in citance["sentences"]
    ]
    print("\n".join(lines or ["    not cited"]), end="\n\n")
