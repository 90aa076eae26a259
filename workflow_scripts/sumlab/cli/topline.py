"""`sumlab topline`"""

import warnings
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from sumlab.cli.console import print_json, print_table, read_examples, tokens_from
from sumlab.core.errors import InputError
from sumlab.core.progress import progress
from sumlab.methods.topline.exact import ToplineFinder
from sumlab.text.tokens import Tokenizer


def main(arguments: Namespace) -> None:
    tokenizer = Tokenizer(**tokens_from(arguments))
    finder = ToplineFinder(
        arguments.words,
        arguments.metric,
        arguments.measure,
        tokenizer,
        arguments.max_optima,
        arguments.seconds,
        arguments.sentences,
        arguments.references,
    )
    examples = read_examples(arguments, arguments.file)
    if not any(example.references for example in examples):
        raise InputError(
            f"{arguments.file}: no document has a summary; try --column summaries=NAME"
        )
    tokenizer.check_language(arguments.file, (t for e in examples for t in e.summaries()))
    rows: list[list[Any]] = []
    for example in progress(examples, "toplines"):
        name, sentences = example.document.id, example.document.sentences
        if not example.references:
            warnings.warn(
                f"{arguments.file}: '{name}' has no summary, so it has no topline", stacklevel=2
            )
            continue
        tokenizer.warn_if_blind(name, example.summaries())
        found = finder.find(sentences, example.summaries())
        if arguments.json:
            labels = [int(position in found.optima[0]) for position in range(len(sentences))]
            print_json(
                {"id": name, **asdict(found), "labels": labels, "signature": finder.signature}
            )
        proof = "yes" if found.proven else f"no, at most {found.bound:.4f}"
        ties = f"{len(found.optima)}+" if found.capped else str(len(found.optima))
        rows.append([name, found.score, found.greedy_score, proof, ties, str(found.optima[0])])
    if not arguments.json:
        means = [sum(row[column] for row in rows) / len(rows) for column in (1, 2)]
        print_table(
            ["id", "score", "greedy", "proven", "optima", "sentences"], [*rows, ["mean", *means]]
        )
        print(finder.signature)
