"""Putting the report together."""

import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from sumlab.evaluation.rows import BY_DOCUMENT
from sumlab.report import appendix, plots, positions, provenance, published
from sumlab.report.analysis import DocumentScores, document_lengths, places_plot
from sumlab.report.correlations import correlation_sheets
from sumlab.report.explorer import add_files, explorer_data
from sumlab.report.findings import findings
from sumlab.report.first_screen import cards
from sumlab.report.leaderboards import TASKS, leaderboards, worded
from sumlab.report.lengths import length_plot
from sumlab.report.methods_paragraph import methods_paragraph
from sumlab.report.paper_table import paper_sheet
from sumlab.report.rankings import ranking_plots
from sumlab.report.ratings import rating_findings, rating_sheets
from sumlab.report.rendering import Block, Switched, write_headlines, write_page
from sumlab.report.results import PUBLISHED, Results
from sumlab.report.sheets import Sheet
from sumlab.report.slice_table import slice_sheet
from sumlab.tables.equations import POSITIONS


class Section(NamedTuple):
    id: str
    title: str
    blocks: list[Block]
    # A task's ranking and its paper table, which stand side by side.
    pair: tuple[Block, ...] = ()


def write_report(results: Results, folder: Path) -> None:
    for name in ("tables", "plots", "documents"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    lengths = document_lengths(results)
    by_task = (DocumentScores(results, task, lengths) for task in BY_DOCUMENT)
    analysed = [scores for scores in by_task if scores.ids]
    for scores in analysed:
        scores.write(folder / "tables")
    extremes = [name for scores in analysed for name in scores.extremes()]
    explorer = explorer_data(results, list(dict.fromkeys(extremes)), lengths)
    others = [name for scores in analysed for name in scores.extremes_of_all()]
    add_files(explorer, results, [*extremes, *others], lengths, folder / "documents")
    explored = [document["id"] for document in explorer["documents"]]
    summarizers = [
        n for scores in analysed if scores.task == "summarization" for n in scores.ranked
    ]
    analysis = [scores.length_plot() for scores in analysed]
    analysis.append(places_plot(results, [*summarizers[: plots.MOST_RANKED], "topline"], lengths))
    sections = {
        "results": [*(_task_section(results, task) for task in TASKS), _position_section(results)],
        "analysis": [_section("errors", "Error analysis", *analysis)],
        "appendix": _appendix_sections(results),
        "cite": [_section("cite", "What to cite", provenance.system_sheet(results))],
    }
    sections["results"].insert(1, _ratings_section(results))
    said, bibtex = (
        [*findings(results), *rating_findings(results), *positions.position_findings(results)],
        provenance.bibtex(results),
    )
    methods, first = methods_paragraph(results), list(cards(results))
    every_section = [section for group in sections.values() for section in group]
    write_page(
        folder,
        "web/page.html",
        [block for section in every_section for block in (*section.pair, *section.blocks)],
        provenance.descriptions([results]),
        results=results,
        findings=said,
        cards=first,
        sections=sections,
        by_document=[scores.for_the_page([*extremes, *explored]) for scores in analysed],
        explorer=explorer,
        methods=methods,
        bibtex=bibtex,
        signatures=provenance.signatures(results),
        config=json.dumps(results.config, indent=2, ensure_ascii=False),
    )
    (folder / provenance.REFERENCES).write_text(bibtex, "utf-8")
    (folder / provenance.METHODS).write_text(f"{methods}\n", "utf-8")
    PUBLISHED.write(results.folder / "published.parquet", results.published)
    write_headlines(folder, said + [("Warning", text) for text in results.record["warnings"]])


def _section(id: str, title: str, *blocks: Block | None) -> Section:
    return Section(id, title, [block for block in blocks if block and not _is_empty(block)])


def _is_empty(block: Block) -> bool:
    if isinstance(block, Switched):
        return not block.members
    return isinstance(block, Sheet) and not block.rows


def _task_section(results: Results, task: str) -> Section:
    pair = (
        Switched(f"{task}-plot", ranking_plots(results, task)),
        Switched(f"{task}-paper", _paper_tables(results, task)),
    )
    blocks: list[Block | None] = [Switched(task, leaderboards(results, task))]
    if task == "summarization":
        blocks.insert(0, Switched("slices", _slice_tables(results)))
        blocks.append(length_plot(results))
    if task == "facets" and (confusion := appendix.facet_confusion(results)):
        blocks.append(plots.confusion_plot(*confusion))
    section = _section(task, worded(TASKS[task], results), *blocks)
    return section._replace(pair=tuple(block for block in pair if block.members))


def _paper_tables(results: Results, task: str) -> list[Sheet]:
    corpora = {results.record["corpus"]["name"]: results}
    sheets = {
        "plain": paper_sheet(corpora, task, results.is_one_of_several),
        "with intervals": paper_sheet(
            corpora, task, results.is_one_of_several, with_intervals=True
        ),
    }
    return [replace(sheet, switches={"Table": form}) for form, sheet in sheets.items() if sheet]


def _slice_tables(results: Results) -> list[Sheet]:
    sheets = {"with intervals": slice_sheet(results, True), "plain": slice_sheet(results, False)}
    return [replace(sheet, switches={"Table": form}) for form, sheet in sheets.items() if sheet]


def _ratings_section(results: Results) -> Section:
    ratings = results.record.get("ratings", {})
    rows, remarks = ratings.get("correlations"), ratings.get("remarks", [])
    agreement = Switched("agreement", correlation_sheets(rows, remarks) if rows else [])
    return _section("ratings", "People's ratings", *rating_sheets(results), agreement)


def _position_section(results: Results) -> Section:
    blocks: list[Block | None] = []
    if equations := results.equations:
        lengths = [row["length"] for row in results.toplines if row["part"] != "test"]
        table = results.table(POSITIONS, "equations/positions.parquet")
        blocks = [
            plots.position_plot(table, equations, lengths),
            positions.equation_sheet(results, equations),
            plots.pareto_plot(equations),
            positions.grid_sheet(results),
        ]
    return _section("position", "Sentence position", *blocks)


def _appendix_sections(results: Results) -> list[Section]:
    papers = (published.published_sheet, published.sampling_sheet, published.open_choices_sheet)
    run = (
        appendix.sweep_sheet,
        appendix.submission_sheet,
        appendix.time_sheet,
        appendix.repair_sheet,
    )
    return [
        _section(
            "published", "Published figures", *(s(results) for s in papers if results.published)
        ),
        _section("run", "The run", *(sheet(results) for sheet in run)),
    ]
