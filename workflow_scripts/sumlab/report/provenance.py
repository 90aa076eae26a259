"""What a paper needs to say of a study: its systems, their signatures, and what to cite."""

import re
from collections.abc import Iterable
from pathlib import Path

from sumlab.report.leaderboards import TASKS
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Cell

REFERENCES, METHODS = "references.bib", "methods.txt"


def bibtex(results: Results) -> str:
    """An entry's keywords name the plug-ins that it is to be cited for."""
    record = results.record
    used = {f"{system.family}/{system.method}" for system in results.used}
    used |= {f"metrics/{name}" for name in record["metrics"]}
    used |= {f"corpora/{record['corpus']['format']}", "tests", "sumlab"}
    used |= {"ratings"} & record.keys()
    # What the config calls each.
    names = {f"corpora/{record['corpus']['format']}": [record["corpus"]["name"]]}
    for system in results.used:
        name = results.descriptions[system.path].grid or system.name
        names.setdefault(f"{system.family}/{system.method}", []).append(name)
    entries = []
    for entry in Path(__file__).with_name(REFERENCES).read_text("utf-8").strip().split("\n\n"):
        keywords = re.search(r"  keywords = \{(.*)\},\n", entry)
        if keywords and (reasons := sorted(used & set(keywords[1].split(", ")))):
            own = (name for key in reasons for name in names.get(key, [key.rpartition("/")[2]]))
            entries.append(
                f"% For {', '.join(dict.fromkeys(own))}\n{entry.replace(keywords[0], '')}"
            )
    return "\n\n".join(entries) + "\n"


def merged_bibtex(texts: Iterable[str]) -> str:
    """Each entry once, under the first remark on what it is for."""
    entries: dict[str, str] = {}
    for entry in (entry for text in texts for entry in text.strip().split("\n\n")):
        entries.setdefault(entry.partition("\n")[2], entry)
    return "\n\n".join(entries.values()) + "\n"


def descriptions(corpora: Iterable[Results]) -> dict[str, str]:
    """By name. A grid goes by the pattern of its members' names."""
    found: dict[str, list[str]] = {}
    for results in corpora:
        for system in results.used:
            if system.task in TASKS and not system.id.candidate:
                description = results.descriptions[system.path]
                about = description.about or f"The method in {Path(system.method).name}."
                kind = {"linking": "As a linker: ", "facets": "For facets: "}.get(system.task, "")
                found.setdefault(description.grid or system.name, []).append(kind + about)
    return {name: " ".join(dict.fromkeys(found[name])) for name in sorted(found)}


def system_sheet(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    for system in results.used:
        if not system.candidates:
            given = {key: v for key, v in system.params.items() if v not in (None, "", {})}
            settings = ", ".join(f"{key} = {value}" for key, value in given.items())
            choice = results.choices.get(f"{system.family}/{system.id.name}", {})
            is_chosen = system.id.candidate and choice.get("chosen") == system.id.candidate - 1
            rows.append(
                [
                    system.name + " (chosen)" * is_chosen,
                    system.family,
                    Path(system.method).name,
                    settings,
                ]
            )
    note = "name~2 is the second candidate of a sweep. The manual describes each method."
    return Sheet("systems", "Systems", ["Name", "Family", "Method", "Settings"], rows, note)


def signatures(results: Results) -> list[tuple[str, str]]:
    """Of each task's main table. Every CSV file has those of its own rows."""
    rows = (row for task in TASKS for row in results.ranked(task))
    return [(f"{row['system']}, {row['task']}", row["signature"]) for row in rows]
