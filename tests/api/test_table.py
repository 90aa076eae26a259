"""`table`, of what `compare` gave and of what a user has made of that."""

import io

import pandas as pd
import pytest

import reports
import sumlab
from sumlab import InputError

REFERENCES = [f"The dam at site {number} broke in May." for number in range(8)]
# 4, 2 and 6 of the 8 words, and no others. So ROUGE-1's F1 is 2k / (k + 8).
SYSTEMS = {
    "base": ["The dam at site."] * 8,
    "worse": ["The dam."] * 8,
    "better": ["The dam at site broke in."] * 8,
}


@pytest.fixture(scope="module")
def scores():
    return sumlab.compare(SYSTEMS, REFERENCES)


def rows(table):
    """Each system with its first figure."""
    lines = str(table).splitlines()[2:]
    return [line.split()[:2] for line in lines if "[" in line]


def caption(table):
    return " ".join(str(table).partition("Summaries.")[2].split())


def test_two_lines_give_a_table_and_a_third_its_latex():
    scores = sumlab.compare(SYSTEMS, REFERENCES)
    table = sumlab.table(scores)
    latex = table.latex()

    assert str(table).split()[:5] == ["System", "R-1", "R-2", "R-L", "Words"]
    assert rows(table) == [["better", "85.7↑"], ["base", "66.7"], ["worse", "40.0↓"]]
    assert "85.7↑ [85.7, 85.7]" in repr(table) and "tested against base" in caption(table)
    assert "<td><b>85.7↑ [85.7, 85.7]</b></td>" in table._repr_html_()
    (best,) = (line for line in latex.splitlines() if line.startswith("better & "))
    assert r"\textbf{85.7}" in best and r"\uparrow" in best and "85.7, " not in latex
    assert "85.7, 85.7" in table.latex(intervals=True)


def test_rows_may_be_sorted_split_and_left_out(scores):
    whole = str(sumlab.table(scores))
    assert str(sumlab.table(scores.sample(frac=1, random_state=1))) == whole
    assert str(sumlab.table(pd.concat([scores[20:], scores[:20]]))) == whole
    without = sumlab.table(scores[scores.system != "base"])
    assert rows(without) == [["better", "85.7↑"], ["worse", "40.0↓"]]
    assert "tested against base" in caption(without)
    assert "tested" not in caption(sumlab.table(scores[scores.system == "base"]))


@pytest.mark.parametrize(
    ("kept", "headings", "first"),
    [
        ("rouge1_f1|rougeSU4_f1", "R-1 R-SU4", "85.7↑"),
        ("rouge[12]_recall", "R-1 recall R-2 recall", "75.0↑"),
        ("rouge.*", "R-1 R-2 R-L", "85.7↑"),
    ],
)
def test_the_metrics_that_are_kept_get_the_columns(kept, headings, first, scores):
    table = sumlab.table(scores[scores.metric.str.fullmatch(kept)])
    assert str(table).splitlines()[0].split() == ["System", *headings.split()]
    assert rows(table)[0] == ["better", first]


def test_renamed_systems_keep_their_tests(scores):
    swapped = {"base": "worse", "worse": "base"}
    for renamed in (scores.replace(swapped), scores.assign(system=scores.system.replace(swapped))):
        table = sumlab.table(renamed)
        assert rows(table) == [["better", "85.7↑"], ["worse", "66.7"], ["base", "40.0↓"]]
        assert "tested against worse" in caption(table)
        assert "base against worse" in table.differences()


def test_figures_that_no_comparison_gave_are_refused(scores):
    other = sumlab.compare({"new": ["May."] * 6}, REFERENCES[:6])
    with_the_firsts_attrs = pd.concat([scores, other])
    with_the_firsts_attrs.attrs = scores.attrs
    for given, message in (
        (pd.concat([scores, other]), "compare them in one call"),
        (with_the_firsts_attrs, "not the figures that `compare` gave"),
        (pd.read_csv(io.StringIO(scores.to_csv())), "lacks its `attrs`"),
        (scores.assign(value=100 * scores.value), "does its own rounding and scaling"),
        (scores.round(2), "does its own rounding and scaling"),
        (scores.assign(system="one"), "one score for each system and metric"),
        (scores.drop(columns="p"), "'p' is missing"),
        (scores[:0], "no scores"),
        (SYSTEMS, "expected what `compare` or `load_scores` returns"),
    ):
        with pytest.raises(InputError, match=message):
            sumlab.table(given)


def test_load_scores_needs_a_study(tmp_path):
    with pytest.raises(InputError, match="name a finished study's folder"):
        sumlab.load_scores(tmp_path)


def test_a_name_is_never_taken_for_markup(tmp_path):
    names = [r"\bf_5% & $x^2$ #{~}", "[1] <b>bold</b>", "*star"]
    table = sumlab.table(
        sumlab.compare(dict(zip(names, SYSTEMS.values(), strict=True)), REFERENCES)
    )
    assert all(name in str(table) for name in names)
    assert "<td>[1] &lt;b&gt;bold&lt;/b&gt;</td>" in table._repr_html_()
    assert "tested against \\bf_5% &amp; " in table._repr_html_()
    # After a rule or a row's end, LaTeX would take [ or * for an option.
    assert not any(line.startswith(("[", "*")) for line in table.latex().splitlines())
    reports.check_tables_fit([table.latex(), table.latex(intervals=True)], tmp_path)
