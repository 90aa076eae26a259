"""What every metric must do. A new file in metrics/ is tested here."""

import subprocess
import sys

import pyarrow as pa
import pytest

import samples
from sumlab import Document, Example, InputError, Measure, Metric, MetricDeclaration, Reference
from sumlab.engine.registry import plugin_class, plugin_names
from sumlab.metrics import Scoring, count_summaries
from sumlab.statistics.aggregate import collect, comparison_rows, score_rows
from sumlab.statistics.store import COUNTS, Source
from sumlab.study.config import load_config
from sumlab.study.metrics import Metrics

METRICS = plugin_names("metrics")
EXAMPLES = [
    Example(Document(r["id"], r["sentences"]), [], [Reference(r["summaries"][0])])
    for r in samples.records(4)
]
PERFECT = {example.document.id: example.summaries()[0] for example in EXAMPLES}
AWKWARD = dict(zip(PERFECT, ["", "...", "Blåbær 新闻\nparser"], strict=False))


def collected(metric, systems, examples=EXAMPLES):
    rows = [
        row
        for system, summaries in systems.items()
        for row in Source("summarization", "test", "document", system, "").rows(
            count_summaries("m", metric, summaries, examples, Scoring())
        )
    ]
    return collect([pa.Table.from_pylist(rows, COUNTS.schema)], {"m": metric.figures})


def scores(metric, summaries, examples=EXAMPLES):
    rows = score_rows(collected(metric, {"s": summaries}, examples), 100)
    return {row["metric"]: row["value"] for row in rows}


@pytest.fixture(params=METRICS)
def metric(request):
    return plugin_class("metrics", request.param)()


def test_a_metric_gives_every_measure_that_it_declares_for_any_summary(metric):
    declared = {measure.name for measure in metric.declare().measures}
    assert declared and declared <= scores(metric, AWKWARD).keys()


def test_a_documents_counts_do_not_depend_on_the_others(metric):
    def counts(examples):
        found = count_summaries("m", metric, PERFECT | AWKWARD, examples, Scoring())
        return {count[:4]: count[4:7] for count in found}

    together = counts(EXAMPLES)
    for example in EXAMPLES:
        for key, numbers in counts([example]).items():
            assert numbers == pytest.approx(together[key], abs=1e-5)


def test_the_reference_itself_is_on_the_better_side_of_a_tested_measure(metric):
    best, worst = scores(metric, PERFECT), scores(metric, AWKWARD)
    for measure in metric.declare().measures:
        if measure.tested:
            assert (best[measure.name] < worst[measure.name]) == measure.lower_is_better


def test_declaring_every_metric_loads_no_scientific_library():
    code = f"""
import sys
from sumlab.engine.registry import plugin_class
for name in {METRICS}:
    plugin_class("metrics", name)().declare()
print(*{{name.split(".")[0] for name in sys.modules}})
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not {"numpy", "pyarrow", "numba", "nltk", "torch"} & loaded


class Excess(Metric):
    def declare(self):
        return MetricDeclaration(measures=[Measure("excess", "Excess", lower_is_better=True)])

    def count(self, cases, scoring):
        return [{"ours": len(c.summary), "theirs": len(c.references[0])} for c in cases]

    def figures(self, sums):
        return {"excess": sums["ours"] / sums["theirs"]}


def test_a_formula_is_applied_to_the_sums_and_its_direction_decides_who_wins():
    examples = [Example(Document(n, []), [], [Reference(t)]) for n, t in (("a", "x"), ("b", "xyz"))]
    systems = {"long": {"a": "12345", "b": "123"}, "short": {"a": "1", "b": "1"}}
    assert scores(Excess(), systems["long"], examples) == {"excess": (5 + 3) / (1 + 3)}
    measures = {"summarization": Excess().declare().measures}
    tests = [["summarization", "long", "*"]]
    (row,) = comparison_rows(collected(Excess(), systems, examples), tests, measures, 100)
    assert (row["difference"], row["wins"], row["losses"]) == (-1.5, 2, 0)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        ([], "gave 0 results for 4 cases"),
        ([0.5] * 4, "document 'd0000': each case needs a dict"),
        ([{"a": 1}, {"b": 1}] * 2, "document 'd0001': each case needs a dict with the same"),
        ([{"a": float("nan")}] * 4, "'a' must be one finite number or three"),
        ([{"a": (1, 2)}] * 4, "'a' must be one finite number or three"),
    ],
)
def test_what_a_metric_gives_is_checked(result, message):
    class Broken(Excess):
        def count(self, cases, scoring):
            return result

    with pytest.raises(InputError, match=message):
        scores(Broken(), PERFECT)


@pytest.mark.parametrize(
    ("scoring", "message"),
    [
        ({"metrics": ["rogue"]}, "unknown metric 'rogue'; did you mean 'rouge'"),
        ({"metrics": [{"metric": "rouge", "name": "again"}]}, "both have a measure 'rouge1_f1'"),
        ({"objective": "rouge1-f1"}, "did you mean 'rouge1_f1'"),
    ],
)
def test_a_mistake_in_the_config_is_named(scoring, message):
    with pytest.raises(InputError, match=message):
        Metrics(load_config({"scoring": scoring}))
