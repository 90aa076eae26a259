"""`sumlab compare`"""

import sys
from argparse import Namespace
from typing import Any

from sumlab.cli.console import print_json, print_table
from sumlab.cli.rouge import rouge_from
from sumlab.evaluation.files import RESAMPLES, compare_files, read_gold
from sumlab.metrics.words import LENGTH
from sumlab.sheets import Sheet
from sumlab.sheets.cells import Cell
from sumlab.sheets.latex import latex
from sumlab.statistics.resampling import ALPHA, SEED


def main(arguments: Namespace) -> None:
    rouge, gold = rouge_from(arguments), read_gold(arguments.gold)
    rows = compare_files(arguments.systems, gold, rouge, arguments.average)
    signature = f"n:{len(gold)}|{rouge.signature}|agg:{arguments.average}|boot:{RESAMPLES}#{SEED}"
    if arguments.json:
        for row in rows:
            print_json(row)
        print(signature, file=sys.stderr)
        return
    found = {(row["system"], row["metric"]): row for row in rows}
    systems = list(dict.fromkeys(row["system"] for row in rows))
    columns = [
        "System",
        *(f"ROUGE-{name.removeprefix('rouge')}" for name in rouge.metrics),
        LENGTH.label,
    ]
    table: list[list[Cell]] = []
    for system in systems:
        cells = [_cell(found[system, f"{name}_f1"], arguments.latex) for name in rouge.metrics]
        table.append([system, *cells, round(found[system, LENGTH.name]["value"])])
    note = f"F1 with 95% intervals. p is Holm's, from paired tests against {systems[0]}"
    if arguments.latex:
        title = f"{note}; * marks p < {ALPHA}. {signature}"
        print(latex(Sheet("comparison", title, columns, table)), end="")
    else:
        print_table(columns, table)
        print(f"{note}.\n{signature}")


def _cell(row: dict[str, Any], for_latex: bool) -> str:
    text = f"{row['value']:.3f} [{row['ci_low']:.3f}, {row['ci_high']:.3f}]"
    if row["p"] is None:
        return text
    if for_latex:
        return f"{text}*" if row["p"] < ALPHA else text
    return f"{text} p={row['p']:.2g}"
