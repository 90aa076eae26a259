"""Comparisons of made-up figures, as the terminal and the report get them, without a workflow."""

from sumlab.core.counts import Count, Measure
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.evaluator import TASK, compare
from sumlab.evaluation.sums import collect
from sumlab.metrics.words import LENGTH
from sumlab.report.results import Results, design_in
from sumlab.workflow.config import load_config

QUALITY, OTHER = Measure("quality", "Quality", digits=2), Measure("other", "Other", digits=2)
RATED = Measure("rated_fluency", "Rated fluency", digits=2)


def tallies(system, figures, split="test", protocol="document", seed=0):
    """`figures` has a list for each measure, with None for a document that lacks the figure."""
    counts = [
        Count(measure, "ratio", f"d{number:03}", "", value, 0, 1, "human")
        for measure, values in figures.items()
        for number, value in enumerate(values)
        if value is not None
    ]
    return list(SystemRun(TASK, split, protocol, system, "", seed).tallies(counts))


def of_quality(systems, split="test"):
    """From each system's figures on the objective. Every summary also has a length."""
    return [
        tally
        for name, values in systems.items()
        for tally in tallies(name, {"quality": values, "words": [10] * len(values)}, split)
    ]


def described(counted, measures=(QUALITY,), groups=(), baselines=("lead",), **record):
    """A finished study whose first measure is its objective. `groups` has each document's."""
    measures = [*measures, LENGTH]
    settings = {"topline": None, "published": [], "validation": "holdout"}
    table = {"measures": [measure.name for measure in measures]}
    config = load_config(settings | {"table": table, "scoring": {"resamples": 100}})
    record = {
        "study": "made-up",
        "folder": "results/made-up",
        "config": config.model_dump(),
        "corpus": {"name": "news", "shareable": True, "whole": {}, "has_query": False},
        "systems": [],
        "descriptions": {},
        "measures": {TASK: measures},
        "baselines": {TASK: list(baselines)},
        "grids": [],
    } | record
    by_document = {f"d{number:03}": group for number, group in enumerate(groups)}
    found = compare(collect(counted, {}, by_document), design_in(record))
    return Results(record, found.all_scores, found.tests)
