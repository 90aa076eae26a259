"""`sumlab correlate`"""

import sys
from argparse import Namespace

from sumlab.api.judgments import correlations
from sumlab.cli.console import (
    columns_from,
    print_json,
    print_table,
    refuse_to_overwrite,
    scoring_from,
)
from sumlab.report.correlations import sheets_asked_for
from sumlab.report.sheets.latex import latex


def main(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.html, arguments.judgments)
    found = correlations(
        arguments.judgments,
        arguments.metrics,
        arguments.criteria,
        arguments.by,
        arguments.resamples,
        columns_from(arguments),
        arguments.encoding,
        scoring_from(arguments),
    )
    level, coefficient = arguments.level, arguments.coefficient
    sheets = sheets_asked_for(found, level, coefficient)
    if arguments.html:
        from sumlab.report.correlation_page import write_agreement_page

        write_agreement_page(arguments.html, arguments.judgments.name, found, level, coefficient)
    if arguments.json:
        for row in found.rows:
            if level in (None, row["level"]) and coefficient in (None, row["coefficient"]):
                print_json(row)
    elif arguments.latex:
        print("".join(map(latex, sheets)), end="")
    else:
        for number, sheet in enumerate(sheets):
            print(f"\n{sheet.title}." if number else f"{sheet.title}.")
            print_table(sheet.columns, sheet.rows)
            print(sheet.footnote)
    for note in found.notes:
        print(note, file=sys.stderr)
