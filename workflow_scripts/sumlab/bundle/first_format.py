"""A bundle in the first format is held to the rules that it was made by.

Each system was scored on its own documents, any number of documents gave an interval, words were
counted otherwise in scripts without spaces, and the tables had other captions and widths.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from sumlab.bundle.differences import differing_lines, key_of
from sumlab.core.counts import Row
from sumlab.evaluation.comparison import Comparison
from sumlab.evaluation.design import Design
from sumlab.evaluation.grids import fold_grids
from sumlab.evaluation.rows import comparison_rows, score_rows
from sumlab.evaluation.sums import Sums
from sumlab.text.language import length

_PART = re.compile(r"\\toprule\n(.*?)\\midrule\n(.*?)\\bottomrule", re.DOTALL)
# What sets a cell's text in bold, in a box or in several lines.
_LAYOUT = re.compile(
    r"\\(textbf|makebox\[\.5em\]|parbox\[t\]\{[\d.]+em\}|raggedright|strut|allowbreak|\\)"
    r"|\\begin\{tabular\}\[t\]\{@\{\}l@\{\}\}|\\end\{tabular\}|[{}\s]"
)


def compare(sums: Sums, design: Design, signature: str, dev_scores: Sequence[Row]) -> Comparison:
    """As `evaluator.compare`, with each system on its own documents."""
    folds = list(fold_grids(design.grids, dev_scores, design.measures))
    tests = comparison_rows(
        sums, design.all_tests(), design.measures, design.resamples, folds, design.tested_with
    )
    return Comparison(list(score_rows(sums, design.resamples, signature)), list(tests), design)


def take_over_intervals(claimed: Iterable[Row], found: Iterable[Row]) -> int:
    """Gives a found row the claimed interval where it has none. Returns how many it gave."""
    undefined = {key_of(row): row for row in found if row["ci_low"] is None}
    taken = [row for row in claimed if key_of(row) in undefined]
    for row in taken:
        undefined[key_of(row)].update(ci_low=row["ci_low"], ci_high=row["ci_high"])
    return len(taken)


def counted_words_otherwise(summaries: Iterable[str]) -> bool:
    return any(length(text) != len(text.split()) for text in summaries)


def differing_latex(claimed: str, found: str) -> Iterator[tuple[str, str]]:
    """Of the figures and their marks, however the rows are ordered, wrapped and split."""
    return differing_lines(_figures(claimed), _figures(found))


def _figures(table: str) -> str:
    """A line for each. Parts that have the same headings hold the same columns."""
    figures, first_columns, next_column = [], dict[str, int](), 1
    for headings, body in _PART.findall(table):
        if headings not in first_columns:
            first_columns[headings] = next_column
            next_column += headings.splitlines()[-1].count(" & ")
        for row in body.splitlines():
            name, *cells = (_LAYOUT.sub("", cell) for cell in row.split(" & "))
            numbered = enumerate(cells, first_columns[headings])
            figures += [f"{name}, column {column}: {cell}" for column, cell in numbered if cell]
    return "\n".join(sorted(figures))
