"""What `compare` does with a metric that fails on some summaries, and what its table says."""

import json

import pytest

import comparisons
import samples
import sumlab
from comparisons import QUALITY
from samples import write
from sumlab.core.notices import warnings_by_kind
from sumlab.evaluation.design import Design
from sumlab.evaluation.evaluator import TASK, compare
from sumlab.evaluation.frames import to_frame
from sumlab.evaluation.rows import document_columns
from sumlab.evaluation.sums import collect
from sumlab.evaluation.sweeps import choose_candidate
from sumlab.report.paper_table import paper_sheet

METRIC = """
from sumlab import Measure, Metric, MetricDeclaration

class Picky(Metric):
    def declare(self):
        return MetricDeclaration(measures=[Measure("{name}", "Picky")])

    def count(self, cases, scoring):
        return [{counted} for case in cases for skips in ["skip" in case.summary]]
"""
FORMULA = """
    def figures(self, sums):
        return {"picky": sums["top"] / sums["bottom"]}
"""


@pytest.fixture
def files(tmp_path):
    lines = {"a.txt": ["rain fell"] * 8, "b.txt": ["rain"] * 2 + ["skip"] * 6}
    lines["gold.txt"] = ["rain fell hard"] * 8
    return [write(tmp_path / name, "\n".join(texts) + "\n") for name, texts in lines.items()]


@pytest.mark.parametrize(
    ("name", "counted", "more", "value"),
    [
        ("picky", '{"picky": None if skips else 5}', "", 5),
        ("picky_f1", '{"picky": None if skips else (1, 2, 2)}', "", 0.5),
        ("picky", '{"top": None if skips else 3, "bottom": 4}', FORMULA, 0.75),
    ],
)
def test_every_kind_of_figure_may_be_missing(
    name, counted, more, value, files, tmp_path, sumlab_command
):
    metric = write(tmp_path / "picky.py", METRIC.format(name=name, counted=counted) + more)
    command = "compare", *files[:2], "--gold", files[2], "--metrics", metric
    _, out, _ = sumlab_command(*command, "--json")
    a, b = (row for row in map(json.loads, out.splitlines()) if row["metric"] == name)
    assert (a["n"], b["n"], b["value"]) == (8, 2, value)
    assert (a["ranked"], b["ranked"], b["p"]) == (False, False, None)
    assert (
        "Picky: not ranked or tested, as the systems have only 2 of 8 documents"
        in sumlab_command(*command)[1]
    )


def test_seeds_that_lack_different_documents():
    counted = comparisons.tallies("random", {"quality": [1, 2, None]}, seed=1)
    counted += comparisons.tallies("random", {"quality": [None, 4, 6]}, seed=2)
    columns = document_columns(collect(counted, {}))
    assert {whose["seed"]: dict(zip(ids, v, strict=True)) for whose, ids, v in columns} == {
        1: {"d000": 1, "d001": 2},
        2: {"d001": 4, "d002": 6},
        None: {"d001": 3},
    }


def test_a_sweep_is_chosen_on_the_documents_that_all_its_settings_have():
    def choice(*settings):
        candidates = [collect(comparisons.of_quality({"s": values}), {}) for values in settings]
        return choose_candidate(candidates, QUALITY)

    found = choice([None] + [3] * 9, [-9] + [4] * 9)
    assert (found["chosen"], found["values"]) == (1, [3, 4])
    with pytest.warns(UserWarning, match="first setting, as only 2 of 10 documents"):
        assert choice([3] * 10, [5, 5] + [None] * 8)["chosen"] == 0


def test_a_table_of_several_protocols_compares_within_each():
    protocols = {"citances": "with-citances", "lead": "document", "topline": "topline"}
    protocols |= {"new": "document", "cited": "with-citances"}
    counted = [
        tally
        for value, (name, protocol) in enumerate(protocols.items())
        for tally in comparisons.tallies(name, {"quality": [value] * 8}, protocol=protocol)
    ]
    design = Design({TASK: [QUALITY]}, {TASK: ["citances", "lead", "topline"]})
    comparison = compare(collect(counted, {}), design)
    pairs = {(test["system"], test["baseline"]) for test in comparison.tests}
    assert pairs == {("new", "lead"), ("cited", "citances")}
    table = sumlab.table(to_frame(comparison))
    rows = [line.split()[:2] for line in str(table).splitlines()[2:8] if line[0] != "-"]
    assert [row[0] for row in rows] == ["new", "lead", "citances", "cited", "topline"]
    assert rows[0][1] == "3.00↑" and rows[4][1] == "2.00"
    caption = " ".join(str(table).split())
    assert "Not ranked with the others: citances, cited (from the document and its" in caption
    assert "The topline is each document's extract" in caption
    differences = [line.split("  ")[0] for line in table.differences().splitlines()[2:-1]]
    assert differences == ["new against lead", "cited against citances"]


def test_one_figure_cannot_have_two_names(files):
    with pytest.raises(sumlab.InputError, match=r"are one figure here.*--sentence-breaks none"):
        sumlab.compare(files[:2], files[2], metrics=["rougeL", "rougeLsum"])


@pytest.mark.parametrize(
    ("breaks", "words"),
    [
        ("detect", "ROUGE-L is summary-level, over detected sentences"),
        ("lines", "ROUGE-L is summary-level, over lines"),
        ("none", "ROUGE-L is over whole texts"),
    ],
)
def test_a_table_says_which_rouge_l_it_has(breaks, words, files, sumlab_command):
    command = "compare", *files[:2], "--gold", files[2], "--sentence-breaks", breaks
    assert words in " ".join(sumlab_command(*command)[1].split())
    assert words in sumlab_command(*command, "--latex")[1].split(r"\end{tabular}")[-1]
    assert "ROUGE-L" not in sumlab_command(*command, "--metrics", "rouge1")[1]


@pytest.mark.parametrize("rule", ["average", "mean"])
def test_the_note_counts_the_texts_that_bertscore_cut(rule, encoder, tmp_path):
    """The model reads 510 words, between its two special tokens."""
    from sumlab.core.tallies import SystemRun

    metric = {"metric": "bertscore", "model": str(encoder), "layer": 1}
    evaluator = samples.evaluator(metric, stem=False, references=rule, sentence_breaks="lines")
    fits, too_long = "word " * 510, "word " * 511
    references = {"1": [fits], "2": ["word"], "3": ["word", too_long]}
    examples = [
        sumlab.Example(sumlab.Document(name, []), [], [*map(sumlab.Reference, texts)])
        for name, texts in references.items()
    ]
    summaries = {"1": fits, "2": too_long, "3": "word"}
    counted = evaluator.count(SystemRun(TASK, "test", "document", "long"), summaries, examples)
    measures = evaluator.specs[0].declaration.measures
    sheet = paper_sheet({"": compare(evaluator.collect(counted), Design({TASK: measures}))}, TASK)
    assert (
        "BERTScore: a text was longer than the model reads, and was cut, in 2 of 3 summaries for long."
        in sheet.note
    )
    (warning,) = warnings_by_kind(evaluator.notices).values()
    assert warning.startswith("2 of 3 summaries by long were cut")
