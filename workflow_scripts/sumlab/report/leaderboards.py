"""One table for each task, split, protocol, reference and profile."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from statistics import stdev

from sumlab.core.counts import Measure, Row
from sumlab.core.system_ids import SystemId
from sumlab.evaluation import captions
from sumlab.evaluation.comparison import MAIN, SCOPE
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.evaluation.ranking import best_first, is_ranked
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet, slug
from sumlab.report.sheets.cells import ABOVE, BELOW, Cell, Number, Paired, figure, interval_of
from sumlab.statistics.resampling import ALPHA

TASKS = {
    "summarization": "Summaries",
    "linking": "Cited sentences (Task 1A)",
    "facets": "Facets (Task 1B)",
}
WITH_A_QUERY = {
    "the document alone": "the document and its query",
    "Cited sentences": "Sentences for the query",
    " (Task 1A)": "",
    "whole papers": "whole documents",
}


def worded(label: str, *corpora: Results) -> str:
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
    # A system that lacks the first measure still has its row, which comes last.
    leading = {row["system"]: row for row in ranked}
    for row in rows:
        leading.setdefault(row["system"], row)
    columns = _columns(results, rows, list(leading.values()), measures)
    table = [list(row) for row in zip(*columns.values(), strict=True)]
    signatures = [row["signature"] for row in leading.values()]
    note = _note(results, ranked, measures)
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
        folded={k for k, system in enumerate(leading) if results.is_folded(task, system)},
        ruled={len(leading)},
        footnote=captions.footnote(results.beside(rows), measures, with_intervals=measures[:1]),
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
    results: Results, rows: list[Row], leading: list[Row], measures: list[Measure]
) -> dict[str, list[Cell]]:
    """`leading` has a row for each system: that of the first measure, if the system has it."""
    first, *others = measures
    task, protocol, reference = (rows[0][key] for key in ("task", "protocol", "reference"))
    values = {(row["system"], row["metric"]): row["value"] for row in rows}

    def of_the_first(cell: Callable[[Row], Cell]) -> list[Cell]:
        return [cell(row) if row["metric"] == first.name else None for row in leading]

    def against(baseline: str, row: Row) -> Cell:
        test = results.test(row, _on_the_same_spans(baseline, row["system"]))
        return Paired(test, first) if test else None

    chosen = results.chosen(task, protocol=protocol, reference=reference) if leading[1:] else ""
    columns: dict[str, list[Cell]] = {
        "System": [row["system"] for row in leading],
        first.label: of_the_first(lambda row: figure(row["value"], first)),
        "95% interval": of_the_first(lambda row: interval_of(row, first)),
        "Note": of_the_first(lambda row: _standing(results, row, chosen)),
    }
    for baseline in results.design.baselines[task]:
        columns[f"Against {baseline}"] = of_the_first(partial(against, baseline))
    for measure in others:
        columns[measure.label] = [
            figure(values.get((row["system"], measure.name)), measure) for row in leading
        ]
    columns["Seed SD"] = of_the_first(lambda row: figure(_spread_over_seeds(results, row), first))
    if results.config["topline"]:
        label = f"Gap closed on {results.topline_measure.label}, %"
        columns[label] = [_gap_closed(results, row) for row in leading]
    columns["Documents"] = of_the_first(lambda row: row["n"])
    # The CSV file has no note, so a measure that is over other documents has its own column.
    sizes = {(row["system"], row["metric"]): row["n"] for row in rows}
    for measure in others:
        own = [sizes.get((row["system"], measure.name)) for row in leading]
        if any(n not in (None, usual) for n, usual in zip(own, columns["Documents"], strict=True)):
            columns[f"Documents for {measure.label}"] = own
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
    if not is_ranked(row):
        notes.append("not ranked")
    for fold in results.folded_grids:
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


def _gap_closed(results: Results, row: Row) -> Number | None:
    topline = results.config["topline"]
    chance = [results.systems[path].name for path, d in results.descriptions.items() if d.is_chance]
    saw_gold = row["protocol"] in ("query-guided", "gold-spans", "given-toplines")
    if not topline or not chance or saw_gold:
        return None
    if (row["reference"], row["profile"]) != ("human", "corrected"):
        return None
    metric = results.topline_measure.name
    scope = {"split": row["split"], "reference": "human", "metric": metric}
    ends = [
        found["value"]
        for name in (chance[0], "topline", row["system"])
        for found in filter(is_ranked, results.find(system=name, **scope))
    ]
    if len(ends) < 3 or ends[1] <= ends[0]:
        return None
    low, high, own = ends
    return Number(100 * (own - low) / (high - low), 0)
