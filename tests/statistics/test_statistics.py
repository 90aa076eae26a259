import os
import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from scipy import stats

import samples
import sumlab
from sumlab.clscisumm import links
from sumlab.core.counts import Count
from sumlab.core.documents import Link
from sumlab.core.tallies import SystemRun
from sumlab.evaluation.rows import values_of
from sumlab.evaluation.sums import collect
from sumlab.statistics import resampling, shelf
from sumlab.statistics.formulas import statistic


def means(values):
    names = [f"d{number:05}" for number in range(len(values))]
    return statistic(
        "m", "ratio", names, names, np.array([[value, 0, 1] for value in values], float)
    )


def test_an_interval_is_the_same_in_every_process():
    code = (
        "import numpy as np; from sumlab.statistics import formulas, resampling as s;"
        "r = [formulas.statistic('f', 'ratio', [*'abc'], [*'abc'], np.array([[0,0,1],[.2,0,1],[1,0,1]]))];"
        "print(*s.value(r), *s.interval(r, 1000).ravel())"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert float(first.split()[0]) == pytest.approx(0.4)


def test_the_interval_agrees_with_scipy():
    values = np.random.default_rng(0).random(80)
    theirs = stats.bootstrap([values], np.mean, method="percentile", rng=1).confidence_interval
    assert resampling.interval([means(values)], 5000).ravel() == pytest.approx(theirs, abs=0.004)


def test_the_p_value_agrees_with_every_swap_enumerated():
    ours, theirs = np.array([5, 3, 8, 4, 6, 2, 7, 5]), np.array([4, 3, 5, 5, 3, 1, 4, 3])
    leads = ours - theirs
    exact = np.mean([abs(leads @ signs) >= leads.sum() for signs in product((1, -1), repeat=8)])
    (result,) = resampling.compare([means(ours)], [means(theirs)], 5000)
    assert result.p == pytest.approx(exact, abs=0.005)
    assert (result.difference, result.wins, result.ties, result.losses) == (1.5, 6, 1, 1)


def test_a_system_with_seeds_is_compared_by_their_mean():
    (result,) = resampling.compare([means([1, 3]), means([3, 1])], [means([2, 2])], 100)
    assert (result.difference, result.p, result.ties) == (0, 1, 2)


def test_a_system_that_read_more_on_one_shard_is_judged_by_that():
    def shard(document, protocol):
        count = Count("m", "ratio", document, "", 1, 0, 1)
        return next(SystemRun("summarization", "test", protocol, "s").tallies([count]))

    ((figure, runs),) = collect([shard("a", "document"), shard("b", "query-guided")], {}).items()
    assert (figure.protocol, runs[0].documents) == ("query-guided", ("a", "b"))


def test_holm():
    assert resampling.holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_pooled_and_per_document_averages_differ():
    def f1(aggregation):
        return values_of(
            [Count("m", aggregation, "a", "", 1, 1, 1), Count("m", aggregation, "b", "", 0, 3, 3)]
        )["m_f1"]

    assert (f1("pooled"), f1("mean")) == (0.25, 0.5)


def test_span_and_ranking_measures():
    gold = [Link("q", (1, 3)), Link("unanswered", (0,))]
    found = [Link("q", (0, 1), scores=(0.9, 0.5, 0.1, -np.inf))]
    values = values_of(list(links.span_counts("d", gold, found)))
    assert (values["sentence_precision"], values["sentence_recall"]) == (1 / 2, 1 / 3)
    assert (values["mrr"], values["recall_at_1"], values["recall_at_5"]) == (0.25, 0, 0.25)


def test_macro_f1_on_gold_spans():
    gold = [
        Link("a", (0,), ("method",)),
        Link("b", (0,), ("method", "aim")),
        Link("c", (0,), ("result",)),
    ]
    found = [Link(name, (0,), ("method",)) for name in "abc"]
    values = values_of(list(links.gold_span_facet_counts("d", gold, found)))
    assert values["facet_method_f1"] == 0.8
    assert (values["facet_macro_f1"], values["accuracy"]) == pytest.approx((0.8 / 3, 1 / 3))


def test_agreement_is_on_the_citances_that_both_judged():
    gold = [
        Link("q", (1, 2), ("aim",), "a"),
        Link("q", (2,), ("aim",), "b"),
        Link("r", (5,), ("aim",), "a"),
    ]
    values = values_of(list(links.agreement_counts("d", gold)))
    assert (values["sentence_f1"], values["facet_f1"]) == (2 / 3, 1)


def test_a_folded_variant_leaves_the_others_correction_but_keeps_the_full_one():
    from sumlab.evaluation.rows import _with_holm

    rows = [
        {"system": name, "p": p} for name, p in zip("abcd", [0.01, 0.02, 0.004, 0.5], strict=True)
    ]
    rest = {"standard_error": 0.1, "units": 50}
    corrected = [row["p_holm"] for row in _with_holm([r | rest for r in rows], {"c", "d"}, 1000)]
    assert corrected == pytest.approx([0.02, 0.02, 0.016, 0.5])


def test_a_grid_is_folded_within_each_protocol_and_a_tie_goes_by_name():
    from sumlab.core.counts import Measure
    from sumlab.evaluation.grids import FoldedGrid, fold_grids

    shared = {"task": "t", "split": "dev", "metric": "m", "profile": "corrected", "seed": None}
    shared["signature"] = ""
    scores = [
        shared | {"reference": "human", "system": name, "protocol": protocol, "value": value}
        for name, protocol, value in [
            ("b", "document", 0.2),
            ("a", "document", 0.2),
            ("c", "same-corpus", 0.9),
            ("other", "document", 0.5),
        ]
    ]
    folds = fold_grids([["t", ["b", "a", "c"]]], scores, {"t": [Measure("m", "M")]})
    assert list(folds) == [FoldedGrid("t", "a", {"b"}), FoldedGrid("t", "c", set())]


@pytest.mark.parametrize("documents", [7, 30_001])
def test_a_test_in_blocks_equals_one_large_draw(documents):
    leads = np.random.default_rng(0).normal(size=documents)
    swaps = np.random.default_rng(resampling.SEED).integers(2, size=(50, documents), dtype=np.uint8)
    extreme = np.abs(leads.sum() - 2 * (swaps @ leads)) >= abs(leads.sum()) - 1e-9
    (result,) = resampling.compare([means(leads)], [means(0 * leads)], 5)
    assert result.p == (extreme.sum() + 1) / 51


def test_sums_on_disk_give_the_same_figures(monkeypatch):
    examples = [
        sumlab.Example(sumlab.Document(r["id"], []), [], [sumlab.Reference(r["summaries"][0])])
        for r in samples.records(5)
    ]
    summaries = {r["id"]: r["sentences"][0] for r in samples.records(5)}
    in_memory = samples.scores("rouge", summaries, examples)
    monkeypatch.setattr(shelf, "MOST_BYTES", 200)
    assert samples.scores("rouge", summaries, examples) == in_memory
