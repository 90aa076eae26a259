"""The front page of a study of several corpora: each system on each corpus."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from sumlab.core.counts import Measure
from sumlab.evaluation import captions
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.evaluation.ranking import by_mean_rank
from sumlab.report.findings import findings
from sumlab.report.first_screen import cards
from sumlab.report.leaderboards import TASKS, what_toplines_bound, worded
from sumlab.report.paper_caption import budget_in_words
from sumlab.report.paper_table import paper_sheet
from sumlab.report.provenance import METHODS, REFERENCES, descriptions, merged_bibtex
from sumlab.report.rendering import Block, Switched, write_headlines, write_page
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell, figure, mark
from sumlab.statistics.resampling import ALPHA

Corpora = Mapping[str, Results]
# From where a corpus's report is written, and from its copy.
_LINK_BACK = 'href="../../../report/index.html"', 'href="../../index.html"'


def write_overview(study: str, corpora: Corpora, folder: Path) -> None:
    """Each corpus's own report is copied in, so that the folder can be passed on by itself."""
    (folder / "tables").mkdir(parents=True, exist_ok=True)
    for name, results in corpora.items():
        shutil.copytree(results.folder / "report", folder / "corpora" / name, dirs_exist_ok=True)
        page = folder / "corpora" / name / "index.html"
        page.write_text(page.read_text("utf-8").replace(*_LINK_BACK), "utf-8")
    papers = [sheet for task in TASKS if (sheet := paper_sheet(corpora, task))]
    blocks: list[Block] = []
    for task in TASKS:
        measures = dict.fromkeys(
            m for results in corpora.values() for m in results.design.measures[task]
        )
        sheets = [systems_by_corpora(corpora, task, p, m) for m in measures for p in PROTOCOLS]
        if any(sheets):
            blocks.append(Switched(task, [sheet for sheet in sheets if sheet]))
    said = {name: list(findings(results)) for name, results in corpora.items()}
    bibtex = merged_bibtex(_of_each_report(corpora, REFERENCES).values())
    (folder / REFERENCES).write_text(bibtex, "utf-8")
    write_page(
        folder,
        "web/overview.html",
        [*papers, *blocks],
        descriptions(corpora.values()),
        study=study,
        corpora=corpora,
        findings=said,
        verdicts={name: next(cards(results), None) for name, results in corpora.items()},
        budgets={n: budget_in_words(r, r.table_of("summarization")) for n, r in corpora.items()},
        papers=papers,
        tables=blocks,
        methods=_of_each_report(corpora, METHODS),
        bibtex=bibtex,
    )
    lines = []
    for name, results in corpora.items():
        warnings = [("Warning", text) for text in results.record["warnings"]]
        lines += [(f"{name}. {label}", text) for label, text in said[name] + warnings]
    write_headlines(folder, lines)


def _of_each_report(corpora: Corpora, file: str) -> dict[str, str]:
    return {name: (r.folder / "report" / file).read_text("utf-8") for name, r in corpora.items()}


def systems_by_corpora(
    corpora: Mapping[str, Results], task: str, protocol: str, measure: Measure
) -> Sheet | None:
    found = {name: r.ranked(task, measure, protocol=protocol) for name, r in corpora.items()}
    ranked = {name: rows for name, rows in found.items() if rows}
    if not ranked:
        return None
    systems = by_mean_rank(ranked.values())
    table: list[list[Cell]] = [[system] for system in systems]
    about, sizes, rouge_l = [], [], {}
    for name, rows in ranked.items():
        results = corpora[name]
        baseline = results.strongest_baseline(rows)
        cells = {
            row["system"]: figure(row["value"], measure, mark(results.test(row, baseline)))
            for row in rows
        }
        for system, line in zip(systems, table, strict=True):
            line.append(cells.get(system))
        against = f", tested against {baseline}" if baseline else ""
        scores = results.beside(results.table_of(task, protocol=protocol))
        size = results.size_of(captions.fullest(scores))
        sizes.append(f"{name}: {results.split_label()}, {size}{against}.")
        sizes += captions.exceptions(scores, [measure])
        rouge_l[name] = captions.which_rouge_l(scores, [measure])
        if protocol == "topline":
            about.append(what_toplines_bound(results, "human", "corrected"))
    if any(corpora[name].baselines(rows) for name, rows in ranked.items()):
        about.append(f"{ABOVE} and {BELOW} mark a significant difference (Holm's p < {ALPHA}).")
    return Sheet(
        slug(task, protocol, measure.name),
        worded(f"{TASKS[task]}, {PROTOCOLS[protocol]}: {measure.label}", *corpora.values()),
        ["System", *ranked],
        table,
        " ".join(about),
        footnote=" ".join([*sizes, *captions.once_or_by_corpus(rouge_l)]),
        folded={
            number
            for number, system in enumerate(systems)
            if all(corpora[name].is_folded(task, system) for name in ranked)
        },
        switches={"Measure": measure.label},
    )
