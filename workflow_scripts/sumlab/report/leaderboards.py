"""One table for each task, split, protocol, reference and profile."""

from itertools import groupby
from statistics import stdev
from typing import NamedTuple

from sumlab.core.counts import Measure
from sumlab.core.tables import Row
from sumlab.method.identity import SystemId
from sumlab.report.results import SCOPE, Results
from sumlab.report.sheets import Cell, Number, Sheet, slug
from sumlab.statistics.resampling import ALPHA

TASKS = {
    "summarization": "Summaries",
    "linking": "Cited sentences (Task 1A)",
    "facets": "Facets (Task 1B)",
}
PROTOCOLS = {
    "document": "from the document alone",
    "with-citances": "from the document and its citances",
    "query-guided": "query-guided: these have seen parts of the reference",
    "same-corpus": "with equations fitted on the documents that they are scored on",
    "whole-paper": "on whole papers",
    "gold-spans": "given the gold spans",
    "given-toplines": "given the toplines: these have seen the answer",
    "topline": "extracts chosen with the references in view",
    "agreement": "one annotator against another",
    "sampled-pairs": "on sampled pairs, with folds over pairs",
    "sampled-papers": "on sampled pairs, with folds over papers",
    "sampled-training": "on the very pairs that were trained on, as a diagnostic",
    "split-80-20": "on an 80/20 split of the citances",
}


class Board(NamedTuple):
    task: str
    prominent: bool
    sheet: Sheet
    ranked: list[Row]  # each system's row for the ranking metric, best first


def leaderboards(results: Results) -> list[Board]:
    def scope(row: Row) -> tuple[str, ...]:
        return tuple(row[key] for key in SCOPE)

    spreads: dict[tuple[str, ...], list[float]] = {}
    for row in results.all_scores:
        if row["seed"] is not None:
            spreads.setdefault((*scope(row), row["system"], row["metric"]), []).append(row["value"])
    rows = sorted((row for row in results.scores if row["task"] in TASKS), key=scope)
    boards = [_board(results, list(group), spreads) for _, group in groupby(rows, key=scope)]
    return sorted(boards, key=_order)


def best_first(rows: list[Row], measure: Measure) -> list[Row]:
    sign = 1 if measure.lower_is_better else -1
    return sorted(rows, key=lambda row: sign * row["value"])


def figure(value: float | None, measure: Measure) -> Cell:
    if value is None:
        return None
    return round(value) if measure.digits == 0 else Number(value, measure.digits)


def mark(test: Row | None) -> str:
    if test is None or test["p_holm"] >= ALPHA:
        return ""
    return "▲" if test["difference"] > 0 else "▼"


def interval(row: Row, digits: int = 3) -> str:
    return f"[{row['ci_low']:.{digits}f}, {row['ci_high']:.{digits}f}]"


def _order(board: Board) -> tuple[object, ...]:
    row = board.ranked[0]
    protocol = [*PROTOCOLS, row["protocol"]].index(row["protocol"])
    if (row["task"], row["protocol"]) == ("facets", "gold-spans"):
        protocol = -1  # the fair test of a classifier
    return (
        row["split"] != "test",
        row["profile"],
        row["reference"] != "human",
        row["reference"],
        protocol,
    )


def _board(results: Results, rows: list[Row], spreads: dict[tuple[str, ...], list[float]]) -> Board:
    task, split, protocol, reference, profile = scope = [rows[0][key] for key in SCOPE]
    values = {(row["system"], row["metric"]): row["value"] for row in rows}
    present = dict.fromkeys(row["metric"] for row in rows)
    # A table ranks by the first measure that it has, and shows the others after it.
    shown = [measure for measure in results.measures[task] if measure.name in present]
    if protocol == "topline":
        optimized = results.topline_measure
        shown = [optimized] if optimized.name in present else []
        shown += [
            m for m in results.measures[task] if m.name in present and m.name != optimized.name
        ]
    first, *others = shown or [results.measure(task, name) for name in present]
    ranked = best_first([row for row in rows if row["metric"] == first.name], first)
    baseline = results.baseline(task, profile)
    tests = [results.test(row, _on_the_same_spans(baseline, row["system"])) for row in ranked]
    seeds = [spreads.get((*scope, row["system"], first.name)) for row in ranked]
    columns: dict[str, list[Cell]] = {
        "System": [row["system"] for row in ranked],
        first.label: [figure(row["value"], first) for row in ranked],
        "Test": [mark(test) for test in tests],
        "95% interval": [interval(row, first.digits) for row in ranked],
        "Seed SD": [stdev(by_seed) if by_seed else None for by_seed in seeds],
        "Won–lost": [f"{test['wins']}–{test['losses']}" if test else None for test in tests],
    }
    for measure in others:
        columns[measure.label] = [
            figure(values.get((row["system"], measure.name)), measure) for row in ranked
        ]
    columns["Gap closed"] = [_gap_closed(results, row, values) for row in ranked]
    columns["n"] = [row["n"] for row in ranked]
    columns = {
        name: cells for name, cells in columns.items() if any(c not in (None, "") for c in cells)
    }

    title = f"{results.split_label(split).capitalize()}, {PROTOCOLS.get(protocol, protocol)}"
    if reference:
        title += f"; {reference} references"
    title += f"; {profile} profile"
    note = "n counts documents."
    if any(tests):
        note += f" ▲ and ▼ differ from {baseline} (paired, Holm's p < {ALPHA})."
    for measure in (first, *others):
        if measure.lower_is_better:
            note += f" A lower {measure.label} is better."
    if "Gap closed" in columns:
        note += " The gap runs from chance to the topline, in the topline's own metric."
    if any(SystemId.parse("facets", row["system"]).linker for row in ranked):
        note += " a@b is classifier a on the spans of linker b, and is tested on the same spans."
    if protocol == "topline":
        note += f" {_what_toplines_bound(results, reference, profile)}"
    if profile == "official":
        note += " Each row is a submission, whose parts are listed further down."
    table = [list(row) for row in zip(*columns.values(), strict=True)]
    signatures = [row["signature"] for row in ranked]
    if scope == ["summarization", "test", "document", "human", "corrected"]:
        for paper in results.config["published"]:
            table.append(_published_row(paper, [first, *others], list(columns)))
            signatures.append(f"published:{paper['source']}")
        note += _published_note(results.config["published"])
    sheet = Sheet(slug(*scope), title, list(columns), table, note, 3, signatures)
    prominent = (
        split == results.split
        and profile in ("corrected", "official")
        and reference in ("", "human")
    )
    return Board(task, prominent, sheet, ranked)


def _published_row(paper: Row, measures: list[Measure], columns: list[str]) -> list[Cell]:
    cells = {measure.label: figure(paper.get(measure.name), measure) for measure in measures}
    return [f"{paper['name']} (published)", *(cells.get(name) for name in columns[1:])]


def _published_note(papers: list[Row]) -> str:
    if not papers:
        return ""
    sources = dict.fromkeys(paper["source"] for paper in papers if paper["source"])
    note = " Published rows were not measured here, and compare only under their own protocol."
    return f"{note} They are from {'; '.join(sources)}." if sources else note


def _what_toplines_bound(results: Results, reference: str, profile: str) -> str:
    label = results.topline_measure.label
    text = (
        f"topline has each document's best {label} against the human references, "
        f"among extracts of whole sentences within {results.budget}."
    )
    if (reference, profile) != ("human", "corrected"):
        return (
            f"{text} That is under other scoring than this table's, so it is no upper bound here."
        )
    if results.config["scoring"]["average"] == "pooled":
        return f"{text} The table pools all documents' counts, so it is no strict upper bound."
    return f"{text} It is an upper bound for that column alone."


def _on_the_same_spans(baseline: str, system: str) -> str:
    """Facets on a linker's spans are set against the baseline on those same spans."""
    return str(SystemId("facets", baseline, linker=SystemId.parse("facets", system).linker))


def _gap_closed(results: Results, row: Row, values: dict[tuple[str, str], float]) -> str | None:
    topline = results.config["topline"]
    chance = [spec["name"] for spec in results.record["systems"] if spec["is_chance"]]
    saw_gold = row["protocol"] in ("query-guided", "gold-spans", "given-toplines")
    if not topline or not chance or saw_gold:
        return None
    if (row["reference"], row["profile"]) != ("human", "corrected"):
        return None
    metric = results.topline_measure.name
    scope = {"split": row["split"], "reference": "human", "metric": metric}
    ends = [
        found["value"]
        for name in (chance[0], "topline")
        for found in results.find(system=name, **scope)
    ]
    if len(ends) < 2 or ends[1] <= ends[0]:
        return None
    low, high = ends
    return f"{(values[row['system'], metric] - low) / (high - low):.0%}"
