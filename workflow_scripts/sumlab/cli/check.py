"""`sumlab check`"""

import sys
from argparse import Namespace
from collections.abc import Mapping
from textwrap import shorten
from typing import Any

from sumlab import check
from sumlab.citations.error_rates import caveat
from sumlab.cli.console import STDIN, language_of, print_json, refuse_to_overwrite
from sumlab.core.errors import InputError
from sumlab.reading.contents import Repairs
from sumlab.reading.corpus import read_own
from sumlab.reading.files import as_text, read_text
from sumlab.reading.record_reader import RecordReader
from sumlab.report.link_page import check_page, marked_pieces


def main(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.html, arguments.source, arguments.summary)
    repairs, language = Repairs(arguments.source), language_of(arguments)
    reader = RecordReader(language=language, encoding=arguments.encoding)
    source, *others = (each.document for each in read_own(arguments.source, reader, repairs))
    repairs.warn()
    if others:
        raise InputError(f"{arguments.source}: holds {len(others) + 1} documents, not one")
    is_piped = arguments.summary == STDIN
    summary = (
        as_text(sys.stdin.buffer.read(), "standard input", arguments.encoding)
        if is_piped
        else read_text(arguments.summary, arguments.encoding)
    )
    if arguments.checker and arguments.metric != "entailment":
        raise InputError("--model is for --metric entailment")
    metric = {"metric": arguments.metric} | (
        {"model": arguments.checker} if arguments.checker else {}
    )
    found = check(source, summary, metric, language=language, clean=arguments.clean)
    if arguments.html:
        arguments.html.write_text(check_page(source, found, arguments.metric, language), "utf-8")
    error_rates = caveat("summary", arguments.metric == "entailment", language)
    if arguments.json:
        print(error_rates, file=sys.stderr)
        return print_json(found)
    for line in found["unscored"]:
        print(f"   -  {shorten(line, 200)}\n      it claims nothing, and is not scored\n")
    for sentence in found["sentences"]:
        print(f"{sentence['score']:.2f}  {_marked(sentence)}\n      verdict: {sentence['verdict']}")
        lines = [f"      sentence {k}: {source.sentences[k]}" for k in sentence["evidence"]]
        lines += [f"      {aside['kind']}: {aside['text']}" for aside in sentence["asides"]]
        if numbers := "; ".join(sentence["wrong_numbers"]):
            print(f"      the source does not bear out: {numbers}")
        print(
            "\n".join(lines or ["      nothing in the source shares a word with it"]),
            end="\n\n",
        )
    if any(sentence["unsupported"] for sentence in found["sentences"]):
        print("The source lacks the words between ⟦ and ⟧.")
    print(error_rates)
    print(f"{arguments.metric.capitalize()}: {found['score']:.3f}, on a scale from 0 to 1")


def _marked(sentence: Mapping[str, Any]) -> str:
    return "".join(f"⟦{text}⟧" if is_new else text for text, is_new in marked_pieces(sentence))
