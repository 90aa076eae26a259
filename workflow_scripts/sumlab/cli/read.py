"""`sumlab read`"""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from sumlab.cli.console import print_json, print_table, read_examples
from sumlab.core.documents import Example
from sumlab.corpora.preparing.splitting import SPLITS, splits_of


def main(arguments: Namespace) -> None:
    examples = read_examples(arguments, arguments.file)
    is_corpus = len(examples) > 1 or bool(examples[0].references)
    counts = _counts(examples) if is_corpus else {}
    if arguments.json:
        first = _as_json(examples[0])
        print_json(
            {"documents": len(examples), "splits": counts, "first": first} if is_corpus else first
        )
        return
    if is_corpus:
        columns = next(iter(counts.values()))
        print_table(["split", *columns], ([split, *row.values()] for split, row in counts.items()))
        print(f"\nThe first document, '{examples[0].document.id}':\n")
    _print(examples[0])


def _counts(examples: Sequence[Example]) -> dict[str, Counter[str]]:
    """By the split that a study would give each."""
    counts = {split: Counter[str]() for split in SPLITS}
    for example, split in zip(examples, splits_of(examples), strict=True):
        sentences, references = example.document.sentences, example.references
        counts[split].update(documents=1, sentences=len(sentences), references=len(references))
    return {split: row for split, row in counts.items() if row}


def _as_json(example: Example) -> dict[str, Any]:
    fields = asdict(example.document)
    shown = ("id", "title", "sentences", "sections", "kinds", "query", "sources")
    return {name: fields[name] for name in shown} | {"references": example.summaries()}


def _print(example: Example) -> None:
    document = example.document
    print(f"Title: {document.title or '(none found)'}")
    if document.query:
        print(f"Query: {document.query}")
    for section, places in groupby(range(len(document.sentences)), document.sections.__getitem__):
        print(f"\n# {section}" if section else "")
        for place in places:
            print(f"{place:4}  {document.sentences[place]}")
    for number, reference in enumerate(example.summaries(), 1):
        print(f"\n# Reference {number}\n{reference}")
