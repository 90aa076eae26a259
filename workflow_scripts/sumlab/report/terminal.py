"""The ranked tables that a run ends with."""

import re
from dataclasses import replace

from sumlab.evaluation.comparison import MAIN, Comparison
from sumlab.report.paper_table import paper_sheet
from sumlab.report.slice_table import slice_sheet
from sumlab.report.table import as_text, wrapped

# The last is the one that stays in sight.
TASKS = ("facets", "linking", "summarization")


def ranked_tables(comparison: Comparison, documents: str) -> str:
    """One for each task that has scores. A caption leaves out what an earlier one has said."""
    tables, said = [], set[str]()
    for task in TASKS:
        corpora = {"": _with_other_protocols(comparison) if task == "summarization" else comparison}
        if not (sheet := paper_sheet(corpora, task, with_intervals=True, with_bold=False)):
            continue
        extent, *sentences = re.split(r"(?<=\.) (?=[^a-z])", sheet.note)
        note = " ".join([extent, *(each for each in sentences if each not in said)])
        said.update(sentences)
        tables.append(f"\n{sheet.title}: {documents}\n{as_text(sheet)}\n{wrapped(note)}\n")
    return "".join(tables)


def table_of_slices(comparison: Comparison, documents: str) -> str:
    if not (sheet := slice_sheet(comparison, with_intervals=True, with_bold=False)):
        return ""
    return f"\n{sheet.title}: {documents}\n{as_text(sheet)}\n{wrapped(sheet.note)}\n"


def _with_other_protocols(comparison: Comparison) -> Comparison:
    """Summarizers that were given more than the document follow the ranked ones."""
    protocol, reference = MAIN["summarization"]
    rows = comparison.find(task="summarization", split=comparison.split, reference=reference)
    apart = sorted({row["system"] for row in rows if row["protocol"] not in (protocol, "topline")})
    design = replace(comparison.design, apart=apart)
    return Comparison(comparison.all_scores, comparison.tests, design)
