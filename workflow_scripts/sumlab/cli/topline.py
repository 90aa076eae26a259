"""`sumlab topline`"""

import warnings
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from sumlab.api.keywords import scoring_of
from sumlab.cli.console import print_json, print_table, read_examples, scoring_from
from sumlab.core.errors import InputError
from sumlab.core.progress import progress
from sumlab.methods.topline.exact import ToplineFinder


def main(arguments: Namespace) -> None:
    scoring = scoring_of(scoring_from(arguments)).for_toplines()
    tokenizer = scoring.build_tokenizer()
    finder = ToplineFinder(
        arguments.words,
        arguments.metric,
        arguments.measure,
        tokenizer,
        arguments.max_optima,
        arguments.seconds,
        arguments.sentences,
        scoring.references,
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
        proof = "yes" if found.proven else f"no, at most {100 * found.bound:.1f}"
        ties = f"{len(found.optima)}+" if found.capped else str(len(found.optima))
        rows.append(
            [name, 100 * found.score, 100 * found.greedy_score, proof, ties, str(found.optima[0])]
        )
    if not arguments.json:
        means = [sum(row[column] for row in rows) / len(rows) for column in (1, 2)]
        headers = ["id", "score", "greedy", "proven", "optima", "sentences"]
        print_table(headers, [*rows, ["mean", *means]], digits=1)
        print(f"Scores are in points.\n{finder.signature}")
