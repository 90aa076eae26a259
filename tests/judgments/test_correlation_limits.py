"""Correlations with ties, with few groups, and of sparse tables. All ratings here are made up."""

import random
import tracemalloc
from fractions import Fraction
from statistics import mean

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import sumlab
from sumlab.judgments.correlating import correlations_of
from sumlab.statistics import correlation, resampling

pytestmark = pytest.mark.filterwarnings("ignore:An input array is constant")


def by_scipy(pairs):
    if len(pairs) < 2:
        return [np.nan] * 3
    x, y = np.array(pairs, float).T
    return [f(x, y)[0] for f in (stats.pearsonr, stats.spearmanr, stats.kendalltau)]


def exactly(summaries):
    """(levels, coefficients), from (document, system, score, rating), with exact means."""
    by_document, by_system = {}, {}
    for document, system, *pair in summaries:
        by_document.setdefault(document, []).append(pair)
        by_system.setdefault(system, []).append(pair)
    within = [r for r in map(by_scipy, by_document.values()) if not np.isnan(r[0])]
    means = [[mean(side) for side in zip(*pairs, strict=True)] for pairs in by_system.values()]
    overall = by_scipy([pair for _, _, *pair in summaries])
    return np.array([np.mean(within or [[np.nan] * 3], axis=0), by_scipy(means), overall])


@pytest.mark.parametrize("constant", [0.1, 0.7, -3.3, 1e-20])
def test_a_constant_metric_is_undefined_whatever_the_number_of_raters(constant):
    frame = pd.DataFrame(
        {"id": d, "system": f"s{s}", "rater": f"r{rater}", "mine": constant, "q": s + d}
        for d in range(3)
        for s in range(1, 8)
        for rater in range(s)
    )
    found = sumlab.correlate(frame, ["mine"], resamples=20)
    assert found["value"].isna().all() and set(found["reason"]) == {"the score is constant"}


@pytest.mark.parametrize("seed", range(20))
def test_means_that_are_equal_on_paper_tie_at_every_level(seed):
    rng, rows, summaries = random.Random(seed), [], []
    marks = rng.choice([["0.1", "0.2", "0.3"], ["-0.3", "0", "0.1", "0.2"], ["-0.7", "-0.1"]])
    for document, system in np.ndindex(3, 7):
        if rng.random() < 0.8:
            given = [rng.choices(marks, k=2) for _ in range(rng.randint(1, 3))]
            means = (mean(map(Fraction, side)) for side in zip(*given, strict=True))
            summaries.append((document, system, *means))
            rows += [[document, system, k, *map(float, pair)] for k, pair in enumerate(given)]
    frame = pd.DataFrame(rows, columns=["id", "system", "rater", "mine", "q"])
    found = sumlab.correlate(frame, ["mine"], resamples=5)["value"].astype(float).tolist()
    assert found == pytest.approx(exactly(summaries).ravel().tolist(), abs=1e-9, nan_ok=True)


def test_rounding_in_a_computed_score_is_a_tie_but_a_tiny_score_is_not():
    ratings = {"q": {("d", "a"): 1.0, ("d", "b"): 2.0, ("d", "c"): 3.0}}

    def kendall(*scores):
        cells = dict(zip(ratings["q"], scores, strict=True))
        rows = correlations_of({"m": cells}, ratings, {}, 5).rows
        return [row["value"] for row in rows if row["coefficient"] == "kendall"]

    assert kendall(0.3, 0.1 + 0.2, 0.3) == [None] * 3
    assert kendall(0.3, 0.1 + 0.2, 0.9) == pytest.approx([2 / 6**0.5] * 3)
    assert kendall(1e-30, 1e-20, 0.9) == [1] * 3


@pytest.mark.parametrize(("groups", "has_intervals"), [(1, False), (2, False), (6, True)])
def test_few_groups_give_no_interval_and_no_test(groups, has_intervals, tmp_path, sumlab_command):
    rng = random.Random(1)
    frame = pd.DataFrame(
        {"id": d, "system": s, "group": f"g{d % groups}"} | {c: rng.random() for c in "abq"}
        for d in range(12)
        for s in "wxyz"
    )
    found = sumlab.correlate(frame, ["a", "b"], resamples=100).query("metric == 'b'")
    assert found["value"].notna().all() and set(found["groups"]) == {groups}
    assert set(found[["ci_low", "ci_high", "p"]].notna().to_numpy().flat) == {has_intervals}
    frame.to_csv(tmp_path / "rated.csv", index=False)
    out = sumlab_command("correlate", tmp_path / "rated.csv", "--metrics", "a,b")[1]
    assert f"48 summaries of 12 documents in {groups} group" in out
    assert (f"needs at least 6 groups, and has {groups}" in out) != has_intervals


def test_each_resample_of_a_sparse_table_equals_its_copies():
    rng = np.random.default_rng(2)
    cells = [(d, s) for d in range(12) for s in sorted(rng.choice(7, 3, replace=False))]
    documents, systems = np.array(cells).T
    x, y = rng.normal(size=len(cells)), rng.integers(4, size=len(cells)).astype(float)
    resampled = [
        exactly(
            [
                ((d, copy), (s, twin), Fraction(score), Fraction(rating))
                for (d, s), score, rating in zip(cells, x, y, strict=True)
                for copy, twin in np.ndindex(by_document[d], by_system[s])
            ]
        )
        for by_document, by_system in zip(
            resampling.draws(12, 15), resampling.draws(7, 15, resampling.SEED + 1), strict=True
        )
    ]
    found = correlation.intervals(x, y, correlation.Layout(documents, systems, documents), 15)
    assert found == pytest.approx(np.nanpercentile(resampled, [2.5, 97.5], axis=0))


@pytest.mark.parametrize("systems", [200, 4000])
def test_the_work_grows_with_the_ratings_and_not_with_the_table(systems):
    rng = random.Random(3)
    keys = [(f"d{k // 2}", f"s{k % systems}") for k in range(4000)]
    a, b, q = ({key: rng.random() for key in keys} for _ in range(3))
    correlations_of({"a": a}, {"q": dict(list(q.items())[:4])}, {}, 2)  # compiles the kernel
    tracemalloc.start()
    rows = correlations_of({"a": a, "b": b}, {"q": q}, {}, 2).rows
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1500 * len(keys)
    expected = by_scipy([(b[key], q[key]) for key in keys])
    assert [row["value"] for row in rows[-3:]] == pytest.approx(expected)
