"""The report's smaller tables: sweeps, submissions, times, repairs and facet confusion."""

import csv
import re
from collections import Counter
from pathlib import Path

import numpy as np

from sumlab.core.documents import Array
from sumlab.core.plugins.registry import TASKS
from sumlab.report.results import Results
from sumlab.report.sheets import Sheet
from sumlab.report.sheets.cells import Cell, figure
from sumlab.tables.predictions import LINKS


def sweep_sheet(results: Results) -> Sheet:
    rows: list[list[Cell]] = []
    for system, choice in results.choices.items():
        candidates = choice["candidates"]
        measure = results.measure(TASKS[system.split("/")[0]], choice["metric"])
        varied = [
            key for key in candidates[0] if any(c[key] != candidates[0][key] for c in candidates)
        ]
        for number, (candidate, value) in enumerate(zip(candidates, choice["values"], strict=True)):
            setting = ", ".join(f"{key} = {candidate[key]}" for key in varied)
            outcome = f"chosen by {choice['on']}" if number == choice["chosen"] else ""
            rows.append([system, setting, measure.label, figure(value, measure), outcome])
    return Sheet("sweeps", "Sweeps", ["System", "Setting", "Metric", "Value", "Outcome"], rows)


def submission_sheet(results: Results) -> Sheet:
    rows: list[list[Cell]] = [[*parts.values()] for parts in results.config["submissions"]]
    return Sheet("submissions", "Submissions", ["Name", "Linker", "Facets", "Summarizer"], rows)


def stage_costs(benchmarks: Path) -> dict[str, tuple[int, float, int]]:
    """Each rule's jobs, their seconds and their peak megabytes; the slowest rule first."""
    costs: dict[str, tuple[int, float, int]] = {}
    for path in sorted(benchmarks.rglob("*.tsv")):
        stage = path.relative_to(benchmarks).parts[0].removesuffix(".tsv")
        for row in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            jobs, seconds, peak = costs.get(stage, (0, 0, 0))
            memory = round(float(row["max_rss"])) if row["max_rss"][:1].isdigit() else 0
            costs[stage] = jobs + 1, seconds + float(row["s"]), max(peak, memory)
    return dict(sorted(costs.items(), key=lambda item: -item[1][1]))


def time_sheet(results: Results) -> Sheet:
    costs = stage_costs(results.folder / "benchmarks")
    rows: list[list[Cell]] = [
        [stage.replace("_", " "), jobs, round(seconds, 1), peak]
        for stage, (jobs, seconds, peak) in costs.items()
    ]
    note = "The last run of every job that this folder has seen."
    return Sheet(
        "time", "Time for each stage", ["Stage", "Jobs", "Seconds", "Peak MB"], rows, note, 1
    )


def repair_sheet(results: Results) -> Sheet:
    def kind(row: dict[str, str]) -> tuple[str, str]:
        if not results.is_shareable:  # a reason may quote the corpus
            return row["action"], "withheld"
        return row["action"], re.sub(r"'[^' ]*'|\S*\d\S*", "...", row["reason"])

    examples = {
        kind(row): f"{row['file'].rsplit('/', 1)[-1]} {row['record']}" for row in results.repairs
    }
    counts = Counter(map(kind, results.repairs))
    rows: list[list[Cell]] = [[*key, count, examples[key]] for key, count in counts.most_common()]
    note = "Each one is in corpus/repairs.parquet or corpus/gold/test/repairs.parquet."
    return Sheet(
        "repairs", "Data repairs", ["Action", "Reason", "Records", "For example"], rows, note
    )


def facet_confusion(results: Results) -> tuple[str, list[str], Array] | None:
    """Of the best classifier, with its first seed."""
    scores = results.find(
        task="facets", split="dev", protocol="gold-spans", metric=results.objective("facets").name
    )
    if not scores:
        return None
    system = max(scores, key=lambda row: row["value"])["system"]
    gold = {
        (example.document.id, link.query_id, link.annotator): link.facets
        for example in results.corpus.examples(results.corpus.ids("dev"))
        for link in example.links
    }
    wanted = (system, "dev", results.config["seeds"][0])
    rows = results.table(LINKS, "predictions/facets.parquet")
    rows = [row for row in rows if (row["system"], row["part"], row["seed"]) == wanted]
    facets = sorted(set[str]().union(*gold.values(), *(row["facets"] for row in rows)))
    counts = np.zeros((len(facets), len(facets)))
    for row in rows:
        truth = gold[row["document_id"], row["query_id"], row["annotator"]]
        for facet in truth:
            # What was said for the span's other gold facets is no confusion of this one.
            given = [f for f in row["facets"] if f == facet or f not in truth] or row["facets"]
            counts[facets.index(facet), [*map(facets.index, given)]] += 1 / len(given)
    return system, facets, counts
