"""Putting the report together."""

import textwrap
from pathlib import Path
from typing import Any

from sumlab.position.store import EQUATIONS, POSITIONS
from sumlab.report import appendix, plots, positions, published
from sumlab.report.explorer import explorer_data
from sumlab.report.findings import findings
from sumlab.report.leaderboards import TASKS, leaderboards
from sumlab.report.lengths import length_plot
from sumlab.report.rendering import Block, write_page
from sumlab.report.results import PUBLISHED, Results
from sumlab.report.sheets import Sheet

# Named here so that the code hash covers them.
TEMPLATE, SCRIPT = "page.html", "explorer.js"


def write_report(results: Results, folder: Path) -> None:
    said = [*findings(results), *positions.position_findings(results)]
    sections = [*_task_sections(results), _position_section(results), *_appendix_sections(results)]
    sections = [section for section in sections if section["blocks"] or section["more"]]
    for name in ("tables", "plots"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    blocks = [block for section in sections for block in section["blocks"] + section["more"]]
    write_page(
        folder, TEMPLATE, blocks,
        results=results, findings=said, sections=sections, documents=explorer_data(results),
        script=SCRIPT,
    )  # fmt: skip
    PUBLISHED.write(results.folder / "published.parquet", results.published)
    lines = [
        textwrap.fill(
            f"{label}{'' if label.endswith('?') else ':'} {text}", 100, subsequent_indent="    "
        )
        for label, text in said + [("Warning", text) for text in results.record["warnings"]]
    ]
    (folder / "headlines.txt").write_text(
        "\n".join([*lines, f"Report: {folder / 'index.html'}"]), "utf-8"
    )


def _section(
    title: str, blocks: list[Block | None], more: list[Block] | None = None
) -> dict[str, Any]:
    shown = [block for block in blocks if block and (not isinstance(block, Sheet) or block.rows)]
    return {"title": title, "blocks": shown, "more": more or []}


def _task_sections(results: Results) -> list[dict[str, Any]]:
    boards, sections = leaderboards(results), []
    for task, title in TASKS.items():
        prominent = [board for board in boards if board.task == task and board.prominent]
        folded = [board for board in boards if board.task == task and not board.prominent]
        blocks: list[Block | None] = [board.sheet for board in prominent]
        if prominent:
            _, _, sheet, ranked = prominent[0]
            blocks.insert(
                0, plots.ranking_plot(task, ranked, sheet.columns[1], results.baseline(task))
            )
        if task == "summarization":
            blocks.append(length_plot(results))
        if task == "facets" and (confusion := appendix.facet_confusion(results)):
            blocks.append(plots.confusion_plot(*confusion))
        sections.append(_section(title, blocks, [board.sheet for board in folded]))
    return sections


def _position_section(results: Results) -> dict[str, Any]:
    blocks: list[Block | None] = []
    if equations := results.table(EQUATIONS, "equations/test.parquet"):
        lengths = [row["length"] for row in results.toplines if row["part"] != "test"]
        blocks = [
            plots.position_plot(
                results.table(POSITIONS, "equations/positions.parquet"), equations, lengths
            ),
            positions.equation_sheet(results, equations),
            plots.pareto_plot(equations),
            positions.grid_sheet(results),
        ]
    return _section("Sentence position", blocks)


def _appendix_sections(results: Results) -> list[dict[str, Any]]:
    papers = (published.published_sheet, published.sampling_sheet, published.open_choices_sheet)
    run = (
        appendix.sweep_sheet,
        appendix.submission_sheet,
        appendix.time_sheet,
        appendix.repair_sheet,
    )
    return [
        _section("Published figures", [sheet(results) for sheet in papers if results.published]),
        _section("The run", [sheet(results) for sheet in run]),
    ]
