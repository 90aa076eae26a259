"""The papers' figures beside ours, and the evidence on why they differ."""

import csv
from pathlib import Path

from sumlab.core.counts import Row
from sumlab.evaluation.comparison import SCOPE, matching
from sumlab.evaluation.protocols import PROTOCOLS
from sumlab.report.leaderboards import TASKS
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Cell, figure, interval_of

# Where each of the papers' own protocols has its counterpart on whole, held-out papers.
REAL_TASK = {
    "sampled-pairs": {"protocol": "whole-paper", "metric": "sentence_f1"},
    "split-80-20": {"protocol": "gold-spans"},
}


def published_sheet(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    absent = 0
    for paper in results.published:
        keys = {key: paper[key] for key in (*SCOPE, "system", "metric")}
        found, real = results.find(**keys), REAL_TASK.get(paper["protocol"])
        absent += not found
        for score in found:
            task = ", ".join(filter(None, (TASKS[paper["task"]], paper["reference"])))
            measure = results.measure(paper["task"], paper["metric"])
            setting = PROTOCOLS[paper["protocol"]] if real else "test set, official scorer"
            rows.append(
                [
                    f"{paper['source']}: {paper['note']}",
                    f"{task}, {measure.label}, {setting}",
                    figure(paper["value"], measure),
                    score["system"],
                    figure(score["value"], measure),
                    interval_of(score, measure),
                    figure(_value(results.find(**keys | real)) if real else None, measure),
                ]
            )
    columns = [
        "Source",
        "Measure",
        "Published",
        "System",
        "Ours",
        "95% interval",
        "Held-out papers",
    ]
    note = (
        "The last column is the same system on the real task, cross-validated by paper. "
        "Each published facet accuracy is the best of many models on one split of some 157 "
        "citances, and ours needs a citance's whole set of facets to be right."
    )
    if majority := results.find(protocol="split-80-20", metric="majority_accuracy"):
        ours = [row["value"] for row in results.find(protocol="split-80-20", metric="accuracy")]
        note += f" On our split, always answering Method scores {majority[0]['value']:.3f}"
        note += f", and the best of {len(ours)} models {max(ours):.3f}." if ours[1:] else "."
    if absent:
        note += (
            f" This study has no counterpart for {absent} more published figures; "
            "studies/clscisumm.yaml and studies/njust-grid.yaml have them all between them."
        )
    return Sheet("published", "Published figures beside ours", columns, rows, note)


def sampling_sheet(results: Results) -> Sheet:
    """Each linker that was scored on sampled pairs, under every protocol."""
    on_pairs = {"task": "linking", "split": "dev", "metric": "pair_f1"}
    names = {row["system"] for row in results.find(protocol="sampled-pairs", **on_pairs)}
    published = {row["system"]: row["value"] for row in matching(results.published, **on_pairs)}
    params = {name: results.systems[f"linkers/{name}"].params for name in names}
    rows: list[list[Cell]] = []
    for name, values in sorted(params.items()):
        varied = [key for key in values if any(p.get(key) != values[key] for p in params.values())]
        setting = ", ".join(f"{key} = {values[key]}" for key in varied)
        sampled = [
            _value(results.find(system=name, protocol=protocol, **on_pairs))
            for protocol in ("sampled-pairs", "sampled-training", "sampled-papers")
        ]
        whole = _value(results.find(system=name, **on_pairs | REAL_TASK["sampled-pairs"]))
        f1 = results.measure("linking", "pair_f1")
        rows.append(
            [name, setting, *(figure(v, f1) for v in (published.get(name), *sampled, whole))]
        )
    columns = ["System", "Setting", "Published", "Sampled pairs", "Training pairs"]
    columns += ["Folds by paper", "Whole papers"]
    note = (
        "At 1:6, one sampled pair in seven is right, and a third of the wrong ones are the least "
        "similar sentences. In a CL-SciSumm paper about one sentence in a hundred is right, so a "
        "model that does well on the sample can still rank a whole paper badly. Folds over pairs "
        "also let a model see the tested citance's paper; folds by paper do not. Random negatives "
        "show how much the score owes to the sample, and training pairs whether a model fits."
    )
    return Sheet("sampling", "What an F1 on sampled pairs depends on", columns, rows, note)


def open_choices_sheet(results: Results) -> Sheet:
    with Path(__file__).with_name("open_choices.csv").open(encoding="utf-8") as file:
        columns, *rows = csv.reader(file)
    methods = {system.method.split("-")[0] for system in results.systems.values()}
    used: list[list[Cell]] = [[*row] for row in rows if row[0].split()[0].lower() in methods]
    title = "What the papers left open"
    return Sheet("open-choices", title, columns, used)


def _value(found: list[Row]) -> float | None:
    return found[0]["value"] if found else None
