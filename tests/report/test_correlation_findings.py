"""What is said of correlations comes from their own rows. All ratings here are made up."""

import random
import re

import pandas as pd
import pytest

import sumlab
from samples import write, write_jsonl
from sumlab.report.correlations import LEVELS, best_metrics, correlation_sheet


def finding(*figures, summaries=None):
    """Each figure is a metric's name, its correlation, and its p against the first."""
    same = {"criterion": "q", "coefficient": "spearman", "ci_low": 0.0, "ci_high": 0.0}
    rows = [
        same
        | {"metric": name, "level": level, "value": value, "p": p}
        | {"summaries": (summaries or {}).get(name, 100)}
        for name, value, p in figures
        for level in LEVELS
    ]
    return best_metrics(rows)[0][1]


@pytest.mark.parametrize(
    ("first", "said"),
    [
        (0.5, "That is not significantly above c, the next best (p = 0.300)."),
        (0.1, "That is not significantly above a (p = 0.300)."),
    ],
)
def test_the_best_metric_has_a_rival_and_a_test(first, said):
    assert finding(("a", first, None), ("b", 0.2, 0.01), ("c", 0.4, 0.3)).endswith(said)


def test_a_correlation_that_rounds_to_zero_has_no_sign():
    assert finding(("a", 0.5, None), ("words", -0.0002, None)).endswith("Length alone gives 0.000.")


@pytest.mark.parametrize("order", [1, -1])
def test_a_strong_inverse_relation_beats_a_weak_one(order):
    first, second = [("mine", 0.15), ("errors", -0.9)][::order]
    said = finding((*first, None), (*second, 0.001))
    assert said.startswith("errors has the strongest relation to the ratings, and falls as they")
    assert "Spearman -0.900" in said and "mine has 0.150" in said and "significantly" not in said


def test_two_inverse_relations_are_tested_for_their_strength():
    said = finding(("typos", -0.2, None), ("errors", -0.9, 0.01))
    assert said.startswith("errors ") and "is significantly stronger than typos" in said


def test_equally_strong_metrics_tie():
    said = finding(("a", 0.3, None), ("b", 0.1, 0.5), ("c", -(0.1 + 0.2), 0.001))
    assert re.match("[ac] and [ac] tie for the strongest", said) and "significantly" not in said


def test_a_metric_that_scored_few_summaries_is_not_ranked():
    said = finding(("a", 0.4, None), ("b", 0.9, 0.01), summaries={"b": 89})
    assert said.startswith("a agrees best") and said.endswith("too few of the summaries: b.")
    assert finding(("a", 0.4, None), ("b", 0.9, 0.01), summaries={"b": 90}).startswith("b agrees")


@pytest.mark.filterwarnings("ignore:.*are blank")
@pytest.mark.parametrize("seed", range(8))
def test_a_captions_counts_are_those_of_its_rows(seed):
    rng = random.Random(seed)

    def number(blanks):
        return None if rng.random() < blanks else rng.randint(1, 3)

    frame = pd.DataFrame(
        {"id": f"d{d}", "system": f"s{s}", "group": f"g{d // 2}"}
        | {"a": number(0), "b": number(0.4), "q": number(0), "r": number(0.3)}
        for d in range(12)
        for s in range(4)
        if rng.random() < 0.8
    )
    found = sumlab.correlate(frame, ["a", "b"], resamples=20)
    rows = found.astype(object).where(found.notna(), None).to_dict("records")
    for level in LEVELS:
        note = correlation_sheet(rows, level, "spearman").footnote
        for metric, criterion in ("aq", "ar", "bq", "br"):
            used = frame.dropna(subset=[metric, criterion])
            if level == "summary":
                varies = used.groupby("id")[[metric, criterion]].transform("nunique") > 1
                used = used[varies.all(axis=1)]
            documents, groups = used["id"].nunique(), used["group"].nunique()
            expected = [len(used), documents, *[groups] * (groups < documents)]
            expected.append(used["system"].nunique())
            assert counts_said(note, metric, criterion) == expected, note


def counts_said(note, metric, criterion):
    """Those of the sentence that names the cell or its column, or else those of the first."""
    usual, *others = (sentence for sentence in note.split(". ") if re.search(r"ver \d", sentence))
    for sentence in others:
        cells, _, size = sentence.partition(": over ")
        for names in cells.split("; "):
            *metrics, named = names.split()
            if named == criterion and metric in (metrics or [metric]):
                usual = size
    return list(map(int, re.findall(r"\d+", usual)))


SHORT_SIGHTED = """
from sumlab import Measure, Metric, MetricDeclaration

class ShortSighted(Metric):
    def declare(self):
        return MetricDeclaration(measures=[Measure("seen_f1", "Seen")])

    def count(self, cases, scoring):
        sizes = [len(case.summary.split()) for case in cases]
        return [{"seen_f1": min(size, 3), "seen_cut": float(size > 3)} for size in sizes]
"""


@pytest.fixture
def rated(tmp_path):
    """Of each document's summaries, one has over three words."""
    rows = (
        {"id": d, "system": s, "summary": "dam " * size, "references": ["dam dam dam broke"]}
        | {"q": size, "flat": 1, "rougeL_mine": -size}
        for d in "ab"
        for s, size in zip("xyz", (1, 2, 4), strict=True)
    )
    return write_jsonl(tmp_path / "rated.jsonl", rows)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["rougeL_f1"], ["is summary-level, over detected sentences, like rouge-score's rougeLsum"]),
        (["rougeL_recall", "--sentence-breaks", "none"], ["is over whole texts, like rouge-score's rougeL"]),
        (["rouge1_f1,rougeL_mine"], []),
    ],
)  # fmt: skip
def test_a_table_says_which_rouge_l_it_computed(arguments, said, rated, sumlab_command):
    code, out, _ = sumlab_command("correlate", rated, "--resamples", 100, "--metrics", *arguments)
    assert code == 0 and re.findall(r"ROUGE-L (.*)\.", out) == said


def test_latex_and_the_page_print_what_the_terminal_says(rated, tmp_path, sumlab_command):
    metrics = f"rougeL_f1,flat,{write(tmp_path / 'short.py', SHORT_SIGHTED)}"
    arguments = ["correlate", rated, "--resamples", 100, "--metrics", metrics]
    terminal = sumlab_command(*arguments, "--html", tmp_path / "p.html")[1]
    latex = sumlab_command(*arguments, "--latex")[1]
    printed = " ".join(line for line in latex.splitlines() if not line.startswith("%"))
    for text in (terminal, printed, (tmp_path / "p.html").read_text()):
        assert "Over 6 summaries of 2 documents, by 3 systems." in text
        assert "Undefined, as the score is constant" in text and "ROUGE-L is summary-level" in text
        assert "f1: a text was longer than the model reads, and was cut, in 2 of 6 summ" in text
