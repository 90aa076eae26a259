"""Metrics against ratings. All ratings here are made up, but for those of the built-in sets."""

import csv
import json
import os
import pickle

import numpy as np
import pandas as pd
import pytest
from nlpstats.correlations import correlate as theirs
from scipy import stats

import reports
import samples
import sumlab
from samples import write, write_jsonl
from sumlab import Document, Example, Reference
from sumlab.core.tallies import SystemRun
from sumlab.corpora.summeval import SummEval
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import compare
from sumlab.statistics import correlation, resampling
from sumlab.statistics.agreement import krippendorff_alpha
from sumlab.statistics.coefficients import COEFFICIENTS, coefficients

pytestmark = pytest.mark.filterwarnings("ignore:An input array is constant")
LEVELS = ("input", "system", "global")  # as nlpstats calls them


def by_nlpstats(x, y):
    return np.array([[theirs(x.T, y.T, level, c) for c in COEFFICIENTS] for level in LEVELS])


def layout_of(shape):
    """Of a full (documents, systems) table."""
    documents, systems = np.indices(shape).reshape(2, -1)
    return correlation.Layout(documents, systems, groups=documents)


def test_a_weight_stands_for_copies_of_a_point_as_scipy_sees_them():
    rng = np.random.default_rng(0)
    x, y = rng.integers(5, size=(2, 30, 12)).astype(float)
    weights = rng.integers(3, size=(2, 30, 12))
    by_set = coefficients(x.ravel(), y.ravel(), weights.reshape(2, -1), np.full(30, 12))
    for (resample, row), found in zip(np.ndindex(2, 30), by_set.reshape(-1, 3), strict=True):
        copies = [np.repeat(each[row], weights[resample, row]) for each in (x, y)]
        expected = [f(*copies)[0] for f in (stats.pearsonr, stats.spearmanr, stats.kendalltau)]
        assert found == pytest.approx(expected, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize("systems", [3, 6])
def test_each_level_and_each_resample_equal_nlpstats(systems):
    rng = np.random.default_rng(1)
    x, y = rng.normal(size=(9, systems)), rng.integers(4, size=(9, systems)).astype(float)
    y[0] = 2  # a document whose ratings are constant is skipped
    drawn = zip(
        resampling.draws(9, 20), resampling.draws(systems, 20, resampling.SEED + 1), strict=True
    )
    resampled = [by_nlpstats(*(m.repeat(d, 0).repeat(s, 1) for m in (x, y))) for d, s in drawn]
    expected = np.nanpercentile(resampled, [2.5, 97.5], axis=0)
    layout = layout_of(x.shape)
    assert correlation.intervals(x.ravel(), y.ravel(), layout, 20) == pytest.approx(expected)
    x[3, 2] = y[3, 2] = np.nan
    for scale in (1, 1e-12):
        found = correlation.at_each_level(scale * x.ravel(), y.ravel(), layout)
        assert found == pytest.approx(by_nlpstats(x, y))


def test_the_permutation_test_keeps_its_size_and_finds_a_better_metric():
    rng, layout = np.random.default_rng(0), layout_of((15, 8))

    def p_values(noise):
        truth = (rng.normal(size=(15, 8)) + rng.normal(size=8)).ravel()
        one, other = (truth + scale * rng.normal(size=truth.shape) for scale in (1, noise))
        return correlation.p_values(one, 100 * other + 5, truth, layout, 99)

    false_alarms = np.mean([p_values(1) <= 0.05 for _ in range(500)], axis=0)
    assert (false_alarms < 0.08).all() and (false_alarms[[0, 2]] > 0.02).all()
    assert np.mean([p_values(3)[0, 1] <= 0.05 for _ in range(20)]) > 0.8


def test_alpha_of_krippendorffs_worked_example():
    """Four observers and twelve units, from "Computing Krippendorff's Alpha-Reliability" (2011)."""
    units = [
        "111",
        "2232",
        "3333",
        "3333",
        "2222",
        "1234",
        "4444",
        "1121",
        "2222",
        "555",
        "11",
        "3",
    ]
    assert krippendorff_alpha([list(map(int, unit)) for unit in units]) == pytest.approx(
        0.849, abs=5e-4
    )
    assert krippendorff_alpha([[1], [2]]) is krippendorff_alpha([[1, 1], [1, 1]]) is None


@pytest.mark.parametrize("metric", ["rouge1", "chrf", "bleu"])
def test_the_mean_over_references_for_any_metric(metric):
    texts = ["the old dam broke in the night", "the old dam broke", "crews came in the night"]

    def scores(rule, references):
        evaluator = samples.evaluator(metric, stem=False, references=rule)
        example = Example(Document("d", []), [], list(map(Reference, references)))
        counted = evaluator.count(
            SystemRun("summarization", "test", "document", "s"), {"d": texts[0]}, [example]
        )
        return np.array(
            [
                row["value"]
                for row in compare(evaluator.collect(counted), Design({}, resamples=9)).scores
            ]
        )

    assert scores("mean", texts[1:]) == pytest.approx(
        (scores("best", texts[1:2]) + scores("best", texts[2:])) / 2
    )


def table():
    for record in samples.records(6):
        own = record["sentences"]
        for number, system in enumerate("abc"):
            summary = " ".join(own[0].split()[: 2 + 2 * number] + own[5].split()[: 5 - 2 * number])
            shared = {"id": record["id"], "text": " ".join(own), "references": [own[0]]}
            yield shared | {
                "system": system,
                "summary": summary,
                "Overall Quality": number + 0.5,
                "mine": -number,
            }


def found(out, **wanted):
    return [row for row in map(json.loads, out.splitlines()) if wanted.items() <= row.items()]


def test_the_command_takes_measures_and_columns_and_always_adds_length(tmp_path, sumlab_command):
    path = write_jsonl(tmp_path / "j.jsonl", table())
    out = sumlab_command(
        "correlate", path, "--metrics", "rouge1_recall,mine,support,density", "--json"
    )[1]
    rows = found(out, level="summary", coefficient="kendall", criterion="overall_quality")
    assert [row["metric"] for row in rows] == [
        "rouge1_recall",
        "mine",
        "support",
        "density",
        "words",
    ]
    assert rows[0]["value"] > 0.9 and rows[0]["p"] is None and len(out.splitlines()) == 5 * 9
    assert rows[1]["value"] == -1 and rows[1]["p"] < 0.05
    frame = sumlab.correlate(pd.DataFrame(table()), ["rouge1_recall", "mine", "support", "density"])
    assert frame["value"].dropna().tolist() == [
        r["value"] for r in found(out) if r["value"] is not None
    ]


def test_what_is_undefined_says_why(tmp_path, sumlab_command):
    path = write_jsonl(
        tmp_path / "j.jsonl", (row | {"flat": 1} for row in table() if row["system"] != "c")
    )
    out = sumlab_command("correlate", path, "--metrics", "mine,flat", "--json")[1]
    assert {(r["value"], r["reason"]) for r in found(out, metric="flat", level="global")[:3]} == {
        (None, "the score is constant")
    }
    assert "too few systems" in found(out, metric="mine", level="system")[0]["reason"]
    assert "undefined" in sumlab_command("correlate", path, "--metrics", "flat")[1]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,a,x,3\n1,b,y,good", "row 3: 'rating' must be a number or blank, not 'good'"),
        ("1,a,x,3\n1,a,x,4", "row 3: the one rater has rated this already, at .*row 2"),
        ("1,,x,3", "row 2: has no system"),
        ("1,a,x,3", "row 2: has no references, which rouge needs"),
    ],
)
def test_bad_judgments_are_named_with_their_row(rows, message, tmp_path):
    with pytest.raises(sumlab.InputError, match=message):
        sumlab.correlate(write(tmp_path / "j.csv", f"id,system,summary,rating\n{rows}\n"))


def test_an_unknown_metric_is_named_beside_the_columns():
    with pytest.raises(sumlab.InputError, match="metric or column 'mien'; did you mean 'mine'"):
        sumlab.correlate(pd.DataFrame(table()), "mien")


def test_the_rows_of_a_document_must_agree_on_its_references():
    rows = list(table())
    rows[1]["references"] = ["Another one."]
    with pytest.raises(sumlab.InputError, match="its 'references' is not that of"):
        sumlab.correlate(pd.DataFrame(rows))


def test_blank_scores_are_counted():
    rows = [row | ({"mine": None} if row["system"] == "a" else {}) for row in table()]
    with pytest.warns(UserWarning, match="6 of 18 scores of mine are blank"):
        sumlab.correlate(pd.DataFrame(rows), ["mine"])


def test_groups_are_those_of_a_corpus():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"id": k // 3, "system": "abc"[k % 3], "mine": rng.random(), "q": rng.random()}
        for k in range(36)
    )
    pair = frame["id"] // 2

    def intervals(**more):
        return sumlab.correlate(frame.assign(**more), ["mine"], resamples=2000)["ci_low"].tolist()

    named = intervals(group=pair + 1)
    assert named == intervals(group=pair) != intervals()
    asked = frame.assign(query="Why?", text=pair.map("It rained {} times.".format))
    assert set(sumlab.correlate(asked, ["mine"])["groups"]) == {6}


def test_a_sheet_as_a_spreadsheet_saves_it_and_its_blanks(tmp_path):
    rows = [[r["id"], r["system"], r["summary"], r["Overall Quality"], r["mine"]] for r in table()]
    rows[4][3] = ""
    with (tmp_path / "j.csv").open("w", encoding="cp1252", newline="") as file:
        saved = ([str(cell).replace(".5", ",5") for cell in row] for row in rows[::-1])
        csv.writer(file, delimiter=";").writerows(
            [["ID", "System", "Summary", "Q", "Mine"], *saved]
        )
    clean = pd.DataFrame(rows[:4] + rows[5:], columns=["id", "system", "summary", "q", "mine"])
    with pytest.warns(UserWarning, match="1 of 18 ratings of q are blank"):
        assert sumlab.correlate(tmp_path / "j.csv", ["mine"]).equals(
            sumlab.correlate(clean, ["mine"])
        )


def test_a_pickle_with_more_than_data_is_not_run(tmp_path):
    class Call:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    write(tmp_path / "SUM/SummEval/data.pkl", "").write_bytes(pickle.dumps({"a": Call()}))
    with pytest.raises(sumlab.InputError, match="more than plain data"):
        list(SummEval().ratings(tmp_path))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("name", "measure", "published"),
    [
        ("summeval", "f1", [0.167, 0.160, 0.115, 0.326, 0.184, 0.187, 0.159, 0.290]),
        ("realsumm", "recall", [0.498, 0.423]),
    ],
)
def test_the_published_rouge_rows(name, measure, published, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SUMLAB_MIRROR", str(shared / "data"))
    metrics = [f"rouge1_{measure}", f"rouge2_{measure}"]
    frame = sumlab.correlate(name, metrics, stem=True, reference_rule="mean", resamples=10)
    rows = frame.query("level == 'summary' and coefficient == 'spearman' and metric != 'words'")
    assert rows["value"].tolist() == pytest.approx(published, abs=0.002)


def test_the_page_and_the_latex(browser, tmp_path, sumlab_command):
    path, page_path = write_jsonl(tmp_path / "j.jsonl", table()), tmp_path / "p.html"
    out = sumlab_command(
        "correlate", path, "--metrics", "rouge1_recall,mine", "--html", page_path, "--latex"
    )[1]
    reports.check_tables_fit([out], tmp_path)
    page = reports.open_page(browser, page_path)
    assert "rouge1_recall and mine tie for the strongest" in page.inner_text("#findings")
    reports.press_down_in(page, "#table-level")
    assert "system level" in page.locator("figcaption:visible").first.inner_text()
    assert page.locator("img:visible").count() == 1 and not page.locator("a").count()
    reports.check_widths(page)
