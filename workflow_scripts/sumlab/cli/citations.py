"""`sumlab citations`"""

import sys
from argparse import Namespace

from sumlab.citations.cited_papers import CheckedCitation, check_manuscript
from sumlab.citations.manuscripts import paper_files
from sumlab.cli.console import language_of, print_json, refuse_to_overwrite
from sumlab.report.citations_page import citations_page, headline, is_own_page


def main(arguments: Namespace) -> None:
    page, language = arguments.html, language_of(arguments)
    files = paper_files(arguments.papers)
    if page and is_own_page(page):  # of an earlier run, perhaps among the papers
        files = [file for file in files if file.resolve() != page.resolve()]
    refuse_to_overwrite(page, arguments.manuscript, *files)
    found = check_manuscript(
        arguments.manuscript, files, arguments.metric, language, arguments.encoding
    )
    if page:
        page.write_text(citations_page(found, language), "utf-8")
    if arguments.json:
        for citation in found.citations:
            print_json(citation.as_json())
        print(found.caveat, file=sys.stderr)
        return
    for citation in found.citations:
        _print_citation(citation)
    print(f"{headline(found)}\n{found.caveat}")


def _print_citation(citation: CheckedCitation) -> None:
    score = "" if citation.score is None else f" {citation.score:.2f}"
    lines = [f"cites: {citation.reference}", *citation.remarks]
    lines += [
        f"{', '.join(filter(None, (citation.paper, place)))}: {text}"
        for place, text in citation.evidence
    ]
    if citation.paper and not citation.evidence:
        lines.append(f"Nothing in {citation.paper} shares a word with it.")
    print(f"{citation.verdict}{score}: {citation.text}", *lines, sep="\n    ", end="\n\n")
