"""AUC and balanced accuracy, against scikit-learn, brute force and a simulation."""

import json

import numpy as np
import pandas
import pytest
from scipy.special import ndtr
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

import samples
import sumlab
from sumlab.statistics.correlation import Layout
from sumlab.statistics.detection import auc, best_threshold, detection_rows, held_out_answers


def labelled(count, seed=0):
    """`good` tells the classes apart, and `noise` does not. Scores are often tied."""
    rng = np.random.default_rng(seed)
    label = rng.integers(2, size=count)
    scores = {"noise": rng.normal(size=count), "good": 2 * label + rng.normal(size=count)}
    return pandas.DataFrame(scores).round(1).assign(id=range(count), system="s", label=label)


def figures(table, metrics=("noise", "good"), **options):
    found = sumlab.correlate(table, metrics, criteria=["label"], **options)
    return found[found.level == "global"].set_index(["metric", "coefficient"])


@pytest.mark.parametrize("seed", range(5))
def test_auc_and_the_threshold_against_independent_code(seed):
    table = labelled(60, seed)
    scores, is_positive = table.good.to_numpy(), table.label.to_numpy() == 1
    weights = np.random.default_rng(seed).integers(4, size=(3, 60))
    expected = [roc_auc_score(is_positive, scores, sample_weight=row) for row in weights]
    assert auc(scores, is_positive, weights) == pytest.approx(expected)
    best = max(balanced_accuracy_score(is_positive, scores > cut) for cut in scores)
    for sign in (1, -1):
        answers = best_threshold(sign * scores, is_positive).answers(sign * scores)
        assert balanced_accuracy_score(is_positive, answers) == pytest.approx(best)


def test_the_threshold_comes_from_the_dev_split_and_the_figures_from_the_rest():
    table = pandas.DataFrame(
        {
            "good": [1, 3, 0, 1.9, 2.5, 6, 7, 8],
            "label": [0, 1, 0, 0, 0, 1, 1, 1],
            "split": ["Dev"] * 2 + ["test"] * 6,
        }
    ).assign(id=range(8), system="s")
    found = figures(table, ["good"]).loc["good"]
    assert found.loc["auc", "value"] == 1 and set(found.summaries) == {6}
    accuracy = found.loc["balanced-accuracy"]
    assert (accuracy.threshold, accuracy.value) == (2, pytest.approx((2 / 3 + 1) / 2))


def test_no_answer_depends_on_the_labels_of_its_own_group():
    table, groups = labelled(90), np.arange(90) // 3
    scores, labels = table.good.to_numpy(), table.label.to_numpy(float)
    answers, _ = held_out_answers(scores, labels, groups, np.zeros(90, bool))
    for group in range(30):
        flipped = np.where(groups == group, 1 - labels, labels)
        again, _ = held_out_answers(scores, flipped, groups, np.zeros(90, bool))
        assert (again == answers)[groups == group].all()


def test_a_better_metric_is_significantly_better_and_its_rescaling_is_not():
    table = labelled(150).assign(scaled=lambda rows: np.exp(rows.good))
    assert figures(table).loc["good"].loc[["auc", "balanced-accuracy"]].p.max() < 0.01
    assert figures(table, ["good", "scaled"]).loc[("scaled", "auc")].p == 1


def test_intervals_cover_and_tests_keep_their_level():
    """Thirty documents have four summaries each, whose scores share their document's noise."""
    rng, trials, groups = np.random.default_rng(1), 400, np.arange(120) // 4
    layout, covered, significant = Layout(np.arange(120), groups * 0, groups), 0, 0
    for _ in range(trials):
        labels = rng.integers(2, size=120).astype(float)
        metrics = {
            name: labels + 0.6 * rng.normal(size=30)[groups] + 0.8 * rng.normal(size=120)
            for name in "ab"
        }
        row = list(detection_rows(metrics, labels, layout, groups < 0, 400))[2]
        covered += row["ci_low"] <= ndtr(1 / np.sqrt(2)) <= row["ci_high"]
        significant += row["p"] < 0.05
    assert 0.925 <= covered / trials <= 0.98 and significant / trials <= 0.075, (
        covered,
        significant,
    )


def test_labels_of_one_class_and_ratings_of_many(tmp_path, sumlab_command):
    def run(table, *options):
        table.to_csv(tmp_path / "t.csv", index=False)
        return sumlab_command(
            "correlate", tmp_path / "t.csv", "--metrics", "good", "--criteria", "label", *options
        )

    table = labelled(20)
    code, out, _ = run(table.assign(label=1), "--coefficient", "auc")
    assert code == 0 and "Undefined, as the summaries that are scored all have one rating" in out
    one_sided = table.assign(split=np.where((table.label == 1) & (table.id < 9), "dev", "test"))
    assert "a threshold needs both ratings in the dev split" in run(one_sided)[1]
    code, _, err = run(table.assign(label=table.id), "--coefficient", "auc")
    assert code == 2 and "needs ratings of two values" in err
    assert run(table, "--coefficient", "auc", "--level", "system")[0] == 2


def test_a_benchmark_for_detectors_needs_no_system_and_no_id(tmp_path, sumlab_command):
    rows = [
        {"document": f"Dam {n} cost 5 euros.", "summary": f"Dam {n} cost {said} euros."}
        | {"label": said == 5, "kind": "ab"[n % 2]}
        for n in range(20, 40)
        for said in (5, 7)
    ]
    path = samples.write_jsonl(tmp_path / "t.jsonl", rows)
    command = "correlate", path, "--metrics", "support", "--by", "kind"
    out = sumlab_command(*command, "--coefficient", "balanced-accuracy", "--json")[1]
    found = [row for row in map(json.loads, out.splitlines()) if row["metric"] == "support"]
    sizes = [(row["slice"], row["value"], row["summaries"], row["groups"]) for row in found]
    assert sizes == [(None, 1, 40, 20), ("a", 1, 20, 10), ("b", 1, 20, 10)]
    assert "Balanced accuracy by kind" in sumlab_command(*command, "--html", tmp_path / "p.html")[1]
