"""`sumlab compare`"""

import sys
from argparse import Namespace

import sumlab
from sumlab.cli.console import columns_from, print_json, scoring_from
from sumlab.core.errors import InputError
from sumlab.evaluation.frames import from_frame, records_in


def main(arguments: Namespace) -> None:
    if arguments.intervals and not arguments.latex:
        raise InputError("--intervals is for --latex; the other forms always have them")
    scores = sumlab.compare(
        arguments.systems,
        arguments.gold,
        metrics=arguments.metrics,
        by=arguments.by,
        columns=columns_from(arguments),
        summary_lists=arguments.summary_lists,
        encoding=arguments.encoding,
        **scoring_from(arguments),
    )
    signature = from_frame(scores).signature
    if arguments.json:
        for row in records_in(scores):
            print_json(row)
        print(signature, file=sys.stderr)
    elif arguments.latex:
        print(f"% {signature}\n{sumlab.table(scores).latex(arguments.intervals)}", end="")
    else:
        table = sumlab.table(scores)
        print("\n\n".join(filter(None, [str(table), table.differences(), signature])))
