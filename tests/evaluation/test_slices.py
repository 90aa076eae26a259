"""Scores, intervals and tests for each value of a column."""

import random

import numpy as np
import pandas
import pytest

import samples
import sumlab
from sumlab import InputError
from sumlab.core.tallies import SystemRun, Tally
from sumlab.evaluation.design import Design
from sumlab.evaluation.slices import compare_slices, slices_by_value
from sumlab.evaluation.sums import collect

REFERENCES = [" ".join(samples.sentences(random.Random(n), 2)) for n in range(24)]
GENRES = ["news"] * 14 + ["R&D"] * 9 + ["poem"]
GOLD = pandas.DataFrame({"summary": REFERENCES, "Genre": GENRES})
# `old` is better on news, and `new` on the rest.
SYSTEMS = {
    name: [
        text if (genre == "news") == (name == "old") else text[:30]
        for text, genre in zip(REFERENCES, GENRES, strict=True)
    ]
    for name in ("old", "new")
}


@pytest.fixture(scope="module")
def scores():
    return sumlab.compare(SYSTEMS, GOLD, by="genre")


def test_a_slice_has_the_figures_of_its_documents_alone(scores):
    alone = sumlab.compare({n: texts[14:23] for n, texts in SYSTEMS.items()}, REFERENCES[14:23])
    columns = ["system", "metric", "value", "n", "difference"]
    own = scores[scores.slice == "R&D"].reset_index()
    pandas.testing.assert_frame_equal(own[columns], alone[columns])
    assert own.p.min() == pytest.approx(2 / 2**9, abs=0.002)
    whole = sumlab.compare(SYSTEMS, GOLD)
    assert scores[scores.slice.isna()].drop(columns="slice").ci_low.equals(whole.ci_low)


def test_the_table_says_where_the_ranking_turns(scores):
    table = sumlab.table(scores)
    text = " ".join(str(table).split())
    assert "old has the best ROUGE-2 overall, but not for R&D (new), poem (new)." in text
    assert "poem (1) new 100.0 [undefined]" in text and "R&D (9) new 100.0↑" in text
    assert r"R\&D (9) & new & \textbf{100.0}" in table.latex() and "R&amp;D" in table._repr_html_()
    assert "Over 9 documents" in str(sumlab.table(scores[scores.slice == "R&D"]))


def test_the_command(tmp_path, sumlab_command):
    GOLD.to_csv(tmp_path / "gold.csv", index=False)
    files = [samples.write(tmp_path / name, "\n".join(texts)) for name, texts in SYSTEMS.items()]
    command = "compare", *files, "--gold", tmp_path / "gold.csv", "--by"
    assert "news (14)" in sumlab_command(*command, "GENRE")[1]
    assert '"slice": "poem"' in sumlab_command(*command, "genre", "--json")[1]
    assert "did you mean 'genre'" in sumlab_command(*command, "genr")[2]
    assert "needs the documents" in sumlab_command(*command, "length")[2]


def sizes(values, by="c"):
    slices = slices_by_value(by, {str(n): value for n, value in enumerate(values)}, {by})
    return {label: len(ids) for label, ids in slices.items()}


def test_values_as_people_write_them():
    assert sizes(["News", "news ", "news", None, "", float("nan")]) == {"news": 3, "(none)": 3}
    assert list(sizes([10, "9", 9.0, "10.0", -1]).items()) == [("-1", 1), ("9", 2), ("10", 2)]
    assert sizes([["a", "b"], ["b"], []]) == {"a": 1, "b": 2, "(none)": 1}


def test_thousands_of_values():
    assert sizes(range(4000)) == {f"{n} to {n + 999}": 1000 for n in range(0, 4000, 1000)}
    assert sizes([5, 5, 5, 9], "length") == {"5": 3, "9": 1}
    authors = sizes([*(f"a{n}" for n in range(3000)), "a7", "a7", "a9"])
    assert authors == {"a7": 3, "a9": 2, "(others)": 2998}
    with pytest.raises(InputError, match="3,000 values, and no two documents share one"):
        sizes(f"url{n}" for n in range(3000))


@pytest.mark.parametrize("size", [12, 40])
def test_a_slices_interval_covers_its_true_mean(size):
    """The scores are skewed, as ROUGE-2 is."""
    trials, rng = 1000, np.random.default_rng(size)
    ids = tuple(map(str, range(trials * size)))
    counts = np.column_stack([rng.beta(2, 8, len(ids)), np.zeros(len(ids)), np.ones(len(ids))])
    figure = SystemRun("summarization", "test", "document", "s").figure("m", "ratio", "human", "")
    covered = 0
    for start in range(0, len(ids), size):
        own = slice(start, start + size)
        sums = collect([Tally(figure, 1, ids[own], ("",) * size, counts[own])], {})
        (row,) = compare_slices(sums, Design({}), "c", {"v": set(ids[own])})["v"].scores
        covered += row["ci_low"] <= 0.2 <= row["ci_high"]
    assert 0.925 <= covered / trials <= 0.97, covered
