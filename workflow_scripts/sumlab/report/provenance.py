"""What a paper needs to say of a study: its systems, their signatures, and what to cite."""

import re
from pathlib import Path

from sumlab.report.leaderboards import TASKS
from sumlab.report.results import Results
from sumlab.sheets import Sheet
from sumlab.sheets.cells import Cell

REFERENCES = "references.bib"


def bibtex(results: Results) -> str:
    """An entry's keywords name the plug-ins that it is to be cited for."""
    record = results.record
    used = {f"{system.family}/{system.method}" for system in results.used}
    used |= {f"metrics/{name}" for name in record["metrics"]}
    used |= {f"corpora/{record['corpus']['format']}", "tests"}
    entries = []
    for entry in Path(__file__).with_name(REFERENCES).read_text("utf-8").strip().split("\n\n"):
        keywords = re.search(r"  keywords = \{(.*)\},\n", entry)
        if keywords and used & set(keywords[1].split(", ")):
            entries.append(entry.replace(keywords[0], ""))
    return "\n\n".join(entries) + "\n"


def system_sheet(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    for system in results.used:
        if not system.candidates:
            given = {key: v for key, v in system.params.items() if v not in (None, "", {})}
            settings = ", ".join(f"{key} = {value}" for key, value in given.items())
            rows.append([system.name, system.family, Path(system.method).name, settings])
    note = "name~2 is the second candidate of a sweep. The manual describes each method."
    return Sheet("systems", "Systems", ["Name", "Family", "Method", "Settings"], rows, note)


def signatures(results: Results) -> list[tuple[str, str]]:
    """Of each task's main table. Every CSV file has those of its own rows."""
    rows = (row for task in TASKS for row in results.ranked(task))
    return [(f"{row['system']}, {row['task']}", row["signature"]) for row in rows]
