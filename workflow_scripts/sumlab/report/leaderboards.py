"""One table for each task, split, protocol, reference and profile."""

from itertools import groupby
from statistics import stdev

from sumlab.core.counts import Measure, Row
from sumlab.evaluation.comparison import MAIN, SCOPE, best_first
from sumlab.method.identity import SystemId
from sumlab.report.results import Described, Results
from sumlab.sheets import Sheet, slug
from sumlab.sheets.cells import ABOVE, BELOW, Cell, Number, Paired, figure, interval_of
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
WITH_A_QUERY = {
    "the document alone": "the document and its query",
    "Cited sentences": "Sentences for the query",
    " (Task 1A)": "",
    "whole papers": "whole documents",
}


def worded(label: str, *corpora: Described) -> str:
    """The labels speak of papers and citances. A corpus with questions has other words."""
    if all(results.has_query for results in corpora):
        for usual, instead in WITH_A_QUERY.items():
            label = label.replace(usual, instead)
    elif any(results.has_query for results in corpora):
        label = label.replace("the document alone", "the document and any query")
    return label


def leaderboards(results: Results, task: str) -> list[Sheet]:
    """The main table comes first."""

    def scope(row: Row) -> tuple[str, ...]:
        return tuple(row[key] for key in SCOPE)

    def order(rows: list[Row]) -> tuple[object, ...]:
        _, split, protocol, reference, profile = scope(rows[0])
        protocols = [MAIN[task][0], *PROTOCOLS, protocol]
        return split != "test", profile, reference != "human", reference, protocols.index(protocol)

    rows = sorted((row for row in results.scores if row["task"] == task), key=scope)
    groups = [list(group) for _, group in groupby(rows, key=scope)]
    return [_board(results, group) for group in sorted(groups, key=order)]


def _board(results: Results, rows: list[Row]) -> Sheet:
    task, split, protocol, reference, profile = scope = [rows[0][key] for key in SCOPE]
    measures = _measures(results, rows)
    ranked = best_first([row for row in rows if row["metric"] == measures[0].name], measures[0])
    columns = _columns(results, rows, ranked, measures)
    table = [list(row) for row in zip(*columns.values(), strict=True)]
    signatures, note = [row["signature"] for row in ranked], _note(results, ranked, measures)
    if scope == ["summarization", "test", "document", "human", "corrected"]:
        for paper in results.config["published"]:
            table.append(_published_row(paper, measures, list(columns)))
            signatures.append(f"published:{paper['source']}")
        note += published_note(results.config["published"])
    given = worded(PROTOCOLS.get(protocol, protocol), results)
    title = f"{results.split_label(split).capitalize()}, {given}"
    if reference:
        title += f"; {reference} references"
    return Sheet(
        slug(*scope),
        f"{title}; {profile} profile",
        list(columns),
        table,
        note,
        signatures=signatures,
        folded={k for k, row in enumerate(ranked) if results.is_folded(task, row["system"])},
        ruled={len(ranked)},
        switches={
            "Documents": results.split_label(split),
            "References": reference,
            "Profile": profile,
        },
    )


def _measures(results: Results, rows: list[Row]) -> list[Measure]:
    """A table ranks by the first measure that it has, and shows the others after it."""
    task, present = rows[0]["task"], dict.fromkeys(row["metric"] for row in rows)
    first = [results.topline_measure] if rows[0]["protocol"] == "topline" else []
    declared = {m.name: m for m in [*first, *results.design.measures[task]] if m.name in present}
    return list(declared.values()) or [results.measure(task, name) for name in present]


def _columns(
    results: Results, rows: list[Row], ranked: list[Row], measures: list[Measure]
) -> dict[str, list[Cell]]:
    first, *others = measures
    values = {(row["system"], row["metric"]): row["value"] for row in rows}
    columns: dict[str, list[Cell]] = {
        "System": [row["system"] for row in ranked],
        first.label: [figure(row["value"], first) for row in ranked],
        "95% interval": [interval_of(row, first) for row in ranked],
    }
    chosen = results.chosen(
        ranked[0]["task"], **{k: ranked[0][k] for k in ("protocol", "reference")}
    )
    columns["Note"] = [_standing(results, row, chosen if ranked[1:] else "") for row in ranked]
    for baseline in results.design.baselines[ranked[0]["task"]]:
        tests = [results.test(row, _on_the_same_spans(baseline, row["system"])) for row in ranked]
        columns[f"Against {baseline}"] = [Paired(t, first) if t else None for t in tests]
    for measure in others:
        columns[measure.label] = [
            figure(values.get((row["system"], measure.name)), measure) for row in ranked
        ]
    columns["Seed SD"] = [figure(_spread_over_seeds(results, row), first) for row in ranked]
    if results.config["topline"]:
        label = f"Gap closed on {results.topline_measure.label}, %"
        columns[label] = [_gap_closed(results, row, values) for row in ranked]
    columns["Documents"] = [row["n"] for row in ranked]
    return {name: cells for name, cells in columns.items() if any(c is not None for c in cells)}


def _spread_over_seeds(results: Results, row: Row) -> float | None:
    by_seed = results.by_seed(row)
    return stdev(by_seed) if by_seed else None


def _standing(results: Results, row: Row, chosen: str) -> str | None:
    is_headline = row["protocol"] in (MAIN[row["task"]][0], "with-citances")
    notes = (
        ["chosen"]
        if row["system"] == chosen and is_headline and row["profile"] != "official"
        else []
    )
    for fold in results.folds:
        if fold.others and (fold.task, fold.chosen) == (row["task"], row["system"]):
            notes.append(f"for {len(fold.others) + 1} variants")
    return ", ".join(notes) or None


def _note(results: Results, ranked: list[Row], measures: list[Measure]) -> str:
    protocol, reference, profile = (ranked[0][key] for key in ("protocol", "reference", "profile"))
    notes = [
        f"A lower {measure.label} is better." for measure in measures if measure.lower_is_better
    ]
    if any(measure.scale > 1 for measure in measures):
        notes.append("Precision, recall and F1 are in points, and from 0 to 1 in the CSV file.")
    if results.baselines(ranked):
        notes.append(
            f"Against a baseline: the difference in {measures[0].label}, and Holm's p from a "
            f"paired test. {ABOVE} and {BELOW} mark p < {ALPHA}. Without a mark, d is "
            "the true difference that these documents would detect four times in five."
        )
    if any(SystemId.parse("facets", row["system"]).linker for row in ranked):
        notes.append("a@b is classifier a on the spans of linker b, and is tested on those spans.")
    if protocol == "topline":
        notes.append(what_toplines_bound(results, reference, profile))
    if profile == "official":
        notes.append("Each row is a submission, whose parts are listed under The run.")
    return " ".join(notes)


def _published_row(paper: Row, measures: list[Measure], columns: list[str]) -> list[Cell]:
    cells = {measure.label: figure(paper.get(measure.name), measure) for measure in measures}
    return [f"{paper['name']} (published)", *(cells.get(name) for name in columns[1:])]


def published_note(papers: list[Row]) -> str:
    if not papers:
        return ""
    sources = dict.fromkeys(paper["source"] for paper in papers if paper["source"])
    note = " Published rows were not measured here, and compare only under their own protocol."
    return f"{note} They are from {'; '.join(sources)}." if sources else note


def what_toplines_bound(results: Results, reference: str, profile: str) -> str:
    label = results.topline_measure.label
    text = (
        f"topline has each document's best {label} against the human references, "
        f"among extracts of whole sentences within {results.budget}."
    )
    if unproven := results.unproven_toplines:
        text += f" For {unproven} of the documents ({results.split_label()}) it is not proven best."
    if (reference, profile) != ("human", "corrected"):
        return (
            f"{text} That is under other scoring than this table's, so it is no upper bound here."
        )
    if results.config["scoring"]["references"] == "mean":
        return f"{text} That is by the references' summed counts, so it is no strict upper bound."
    if results.config["scoring"]["average"] == "pooled":
        return f"{text} The table pools all documents' counts, so it is no strict upper bound."
    return f"{text} It is an upper bound for that measure alone."


def _on_the_same_spans(baseline: str, system: str) -> str:
    """Facets on a linker's spans are set against the baseline on those same spans."""
    return str(SystemId("facets", baseline, linker=SystemId.parse("facets", system).linker))


def _gap_closed(results: Results, row: Row, values: dict[tuple[str, str], float]) -> Number | None:
    topline = results.config["topline"]
    chance = [system.name for system in results.systems.values() if system.is_chance]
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
    return Number(100 * (values[row["system"], metric] - low) / (high - low), 0)
