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
from sumlab.report.correlations import correlation_sheet, usual_level
from sumlab.report.sheets.latex import latex


def main(arguments: Namespace) -> None:
    refuse_to_overwrite(arguments.html, arguments.judgments)
    found = correlations(
        arguments.judgments,
        arguments.metrics,
        arguments.criteria,
        arguments.resamples,
        columns_from(arguments),
        arguments.encoding,
        scoring_from(arguments),
    )
    if arguments.html:
        from sumlab.report.correlation_page import write_agreement_page

        write_agreement_page(arguments.html, arguments.judgments.name, found)
    level, coefficient = arguments.level or usual_level(found.rows), arguments.coefficient
    sheet = correlation_sheet(found.rows, level, coefficient or "spearman", found.remarks)
    if arguments.json:
        for row in found.rows:
            if arguments.level in (None, row["level"]) and arguments.coefficient in (
                None,
                row["coefficient"],
            ):
                print_json(row)
    elif arguments.latex:
        print(latex(sheet), end="")
    else:
        print(f"{sheet.title}.")
        print_table(sheet.columns, sheet.rows)
        print(sheet.footnote)
    for note in found.notes:
        print(note, file=sys.stderr)
