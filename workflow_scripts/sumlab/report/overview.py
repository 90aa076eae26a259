"""The front page of a study of several corpora: each system on each corpus."""

import shutil
import textwrap
from collections.abc import Mapping
from pathlib import Path
from statistics import fmean

from sumlab.core.counts import Measure
from sumlab.core.tables import Row
from sumlab.report.findings import findings
from sumlab.report.leaderboards import PROTOCOLS, TASKS, best_first, figure, mark
from sumlab.report.rendering import write_page
from sumlab.report.results import Results
from sumlab.report.sheets import Cell, Sheet, slug
from sumlab.statistics.resampling import ALPHA

TEMPLATE = "overview.html"
Corpora = Mapping[str, Results]


def write_overview(study: str, corpora: Corpora, folder: Path) -> None:
    """Each corpus's own report is copied in, so that the folder can be passed on by itself."""
    (folder / "tables").mkdir(parents=True, exist_ok=True)
    for name, results in corpora.items():
        shutil.copytree(results.folder / "report", folder / "corpora" / name, dirs_exist_ok=True)
    shown: list[Sheet] = []
    folded: list[Sheet] = []
    for task in TASKS:
        objectives = [results.objective(task) for results in corpora.values()]
        measures = [m for results in corpora.values() for m in results.measures[task]]
        for protocol in PROTOCOLS:
            for measure in dict.fromkeys(measures):
                if sheet := systems_by_corpora(corpora, task, protocol, measure):
                    (shown if measure in objectives else folded).append(sheet)
    said = {name: list(findings(results)) for name, results in corpora.items()}
    write_page(
        folder, TEMPLATE, shown + folded,
        study=study, corpora=corpora, findings=said, shown=shown, folded=folded,
    )  # fmt: skip
    lines = [
        textwrap.fill(f"{name}. {label}: {text}", 100, subsequent_indent="    ")
        for name, pairs in said.items()
        for label, text in pairs + [("Warning", text) for text in corpora[name].record["warnings"]]
    ]
    lines.append(f"Report: {folder / 'index.html'}")
    (folder / "headlines.txt").write_text("\n".join(lines), "utf-8")


def systems_by_corpora(
    corpora: Corpora, task: str, protocol: str, measure: Measure
) -> Sheet | None:
    scope = {"task": task, "protocol": protocol, "metric": measure.name}
    scope["reference"] = "human" if task == "summarization" else ""
    found = {name: results.find(split=results.split, **scope) for name, results in corpora.items()}
    ranked = {name: best_first(rows, measure) for name, rows in found.items() if rows}
    if not ranked:
        return None
    systems = _by_mean_rank(list(ranked.values()))
    columns: list[str] = ["System"]
    table: list[list[Cell]] = [[system] for system in systems]
    about = []
    for name, rows in ranked.items():
        results, by_system = corpora[name], {row["system"]: row for row in rows}
        baseline = results.baseline(task)
        marks = {system: mark(results.test(row, baseline)) for system, row in by_system.items()}
        columns += [name, ""] if any(marks.values()) else [name]
        for system, cells in zip(systems, table, strict=True):
            cells.append(
                figure(by_system[system]["value"], measure) if system in by_system else None
            )
            if any(marks.values()):
                cells.append(marks.get(system, ""))
        against = f", tested against {baseline}" if any(marks.values()) else ""
        about.append(f"{name}: {results.split_label()}, {rows[0]['n']} documents{against}.")
    if "" in columns:
        about.append(f"▲ and ▼ mark a significant difference (paired, Holm's p < {ALPHA}).")
    title = f"{TASKS[task]}, {PROTOCOLS[protocol]}: {measure.label}"
    return Sheet(slug(task, protocol, measure.name), title, columns, table, " ".join(about))


def _by_mean_rank(rankings: list[list[Row]]) -> list[str]:
    """Scores on different corpora do not average, but ranks do."""
    ranks: dict[str, list[float]] = {}
    for rows in rankings:
        for rank, row in enumerate(rows):
            ranks.setdefault(row["system"], []).append(rank / len(rows))
    return sorted(ranks, key=lambda system: fmean(ranks[system]))
