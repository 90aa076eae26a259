"""A bundle in the first format is held to the rules that it was made by.

Each system was scored on its own documents, any number of documents gave an interval, words were
counted otherwise in scripts without spaces, and the tables had other captions.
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

_BODY = re.compile(r"\\midrule\n(.*?)\\bottomrule", re.DOTALL)
_BOLD = re.compile(r"\\textbf\{([^{}]*)\}")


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
    """Of the rows' figures and marks, in any order."""
    return differing_lines(_rows(claimed), _rows(found))


def _rows(table: str) -> str:
    lines = _BOLD.sub(r"\1", "".join(_BODY.findall(table))).splitlines()
    return "\n".join(sorted(line for line in lines if "&" in line))
