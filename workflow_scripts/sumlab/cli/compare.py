"""`sumlab compare`"""

import sys
from argparse import Namespace

from sumlab.cli.console import evaluator_from, print_json, print_table, reader_from
from sumlab.evaluation.files import compare_files
from sumlab.evaluation.options import with_length


def main(arguments: Namespace) -> None:
    evaluator = evaluator_from(arguments, with_length(arguments.metrics))
    comparison = compare_files(evaluator, arguments.systems, arguments.gold, reader_from(arguments))
    measures = [measure for spec in evaluator.specs for measure in spec.declaration.measures]
    if arguments.json:
        for row in comparison.records():
            print_json(row)
        print(comparison.signature, file=sys.stderr)
    elif arguments.latex:
        print(comparison.to_latex(measures), end="")
    else:
        sheet = comparison.to_sheet(measures)
        print_table(sheet.columns, sheet.rows)
        print(f"{sheet.title}.\n{sheet.footnote}\n{sheet.note}")
