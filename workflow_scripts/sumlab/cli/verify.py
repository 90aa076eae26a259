"""`sumlab verify`: compute a bundle's paper table again."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict
from functools import partial
from typing import Any

from sumlab.bundle.texts import Supplied
from sumlab.bundle.verifying import verify
from sumlab.core.errors import InputError
from sumlab.core.plugins.registry import plugin_names
from sumlab.workflow.corpus_source import CorpusSource

MOST_SHOWN = 20


def main(arguments: Namespace) -> None:
    verdict = verify(arguments.bundle, partial(_supplied, arguments))
    if arguments.json:
        print(json.dumps(asdict(verdict)))
    else:
        unchecked = [f"  {line}" for line in verdict.unchecked]
        print(
            *verdict.notes, "Not checked:", *unchecked, *verdict.differences[:MOST_SHOWN], sep="\n"
        )
        if len(verdict.differences) > MOST_SHOWN:
            print(f"... and {len(verdict.differences) - MOST_SHOWN:,} more; --json lists all")
        print("The bundle does not verify." if verdict.differences else "The bundle verifies.")
    if verdict.differences:
        sys.exit(1)


def _supplied(arguments: Namespace, name: str, record: dict[str, Any]) -> Supplied:
    paths = dict(given.partition("=")[::2] for given in arguments.corpus)
    if not paths.get(name):
        raise InputError(f"the bundle may not hold the texts of {name}; add --corpus {name}=PATH")
    config, format = record["config"], record["corpus"]["format"]
    # A format may be a Python file, and only the reader may name one.
    if not arguments.format and format not in plugin_names("corpora"):
        raise InputError(
            f"the study read {name} with {format}; if you trust it, name it by --format"
        )
    source: dict[str, Any] = {"path": paths[name], "format": arguments.format or format}
    if format == "hub":  # the reader names it on the hub, or as a clone
        source = {"hub": paths[name], "revision": record["corpus"]["revision"] or None}
    overlay = {
        "corpus": config["corpus"] | source,
        "language": config["language"],
        "scoring": {"sentence_breaks": config["scoring"]["sentence_breaks"]},
    }
    return {example.document.id: example for example in CorpusSource(overlay).read()}
